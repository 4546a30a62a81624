import type { Words } from './en.ts'
import { PAGE } from './zh-page.ts'
import { WORK } from './zh-work.ts'

const faults = {
  'no-answer': '连接已断开。',
  'store-busy': '数据库被其他程序锁定，解除之前无法保存或更改任何内容。',
  'store-damaged': '数据库已损坏。请关闭各 Agent，然后运行 agent-sync doctor --repair。',
  'store-read-only': '数据目录不可写，只能查看。',
  'store-full': '磁盘已满，请清理空间。',
  'store-too-new': '数据由更新的版本写入。请升级 agent-sync，然后运行 agent-sync connect。',
  'bad-setting': '设置有误，请更正。',
  'bad-argument': '无法执行此请求。',
  'unknown-session': '找不到该会话，它可能已设为私密或已被清除。',
  failure: '出现错误。',
}

export const CHINESE: Words = {
  ...PAGE,
  ...WORK,

  gone: {
    command: '连接已断开，页面内容不再更新。重新运行 agent-sync ui 后会自动恢复。',
    host: '连接已断开，页面内容不再更新。应用恢复响应后会自动继续。',
  },
  notDone: '未做任何更改。',
  perhapsDone: '没有收到响应，无法确定是否已执行。',
  faults,

  health: '运行状况',
  well: '一切正常',
  problems: (n) => `${n} 个问题`,
  checks: {
    ...faults,
    'sessions ok': '已找到会话文件',
    sessions: '没有找到会话文件，展开可查看查找位置',
    'records ok': '所有记录均已识别',
    records: '跳过了未知类型的记录，建议升级 agent-sync',
    off: '已安装但未启用，可用 agent-sync connect 启用',
    'firing ok': '钩子运行正常',
    'firing note': '钩子尚未运行，将从下一个会话开始生效',
    firing: '钩子没有运行。请运行 agent-sync connect，然后重启该程序',
    'fault note': '钩子曾出错，之后已恢复正常',
    fault: '钩子出错，Agent 未经检查继续了工作',
    'unreadable-files': '有会话文件无法读取，请检查权限',
    'damaged-lines': '跳过了损坏或过长的记录',
    'silent-session': '最近的会话中未识别出内容，其格式可能已改变',
    'plugin-boot ok': '插件已启动',
    'plugin-boot note': '插件尚未完成启动',
    'plugin-boot': '插件启动未完成，请重启该程序',
    'plugin-fault note': '插件曾出错或响应超时',
    'plugin-fault': '插件出错，请按详情处理后重启该程序',
    'plugin-outdated': '插件版本过旧。请运行 agent-sync connect，然后重启该程序',
    'data-folder': '插件使用了另一个数据目录，请统一 AGENT_SYNC_HOME',
    watch: 'watch 为 false，因此没有动态摘要，也不会拦截',
    gate: 'gate 不是 stop，因此不会拦截调用',
    participants: 'participants 设置中有未知的名称',
    exclude: 'exclude 中有一项不匹配任何已知目录',
  },
}
