// The card's text in English and Chinese.
import type { State } from './call.ts'
import { en } from './words-en.ts'
import { zh } from './words-zh.ts'

type Tone = 'busy' | 'good' | 'warn' | 'bad' | 'idle'

export const STATES: Record<State, { tone: Tone; en: string; zh: string }> = {
  RUNNING: { tone: 'busy', en: 'Working', zh: '编码中' },
  CHECKING: { tone: 'busy', en: 'Checking', zh: '验收中' },
  DONE: { tone: 'good', en: 'Done', zh: '已完成' },
  UNVERIFIED: { tone: 'warn', en: 'Not verified', zh: '未经验证' },
  CHECK_CHANGED: { tone: 'warn', en: 'Check changed', zh: '测试被改动' },
  NO_CHANGES: { tone: 'idle', en: 'No changes', zh: '没有改动' },
  UNDONE: { tone: 'idle', en: 'Undone', zh: '已撤销' },
  CHANGED_OUTSIDE_SCOPE: { tone: 'warn', en: 'Changes outside scope', zh: '范围外有改动' },
  ACCEPTANCE_FAILED: { tone: 'bad', en: 'Acceptance failed', zh: '验收未通过' },
  ACCEPTANCE_NOT_RUN: { tone: 'warn', en: 'Acceptance not run', zh: '验收未能运行' },
  BLOCKED: { tone: 'warn', en: 'Blocked', zh: '受阻' },
  FAILED: { tone: 'bad', en: 'Coder gave up', zh: '未能完成' },
  NO_STATUS: { tone: 'warn', en: 'No status given', zh: '未报告状态' },
  CUT_OFF: { tone: 'bad', en: 'Output cut off', zh: '输出被截断' },
  STEP_LIMIT: { tone: 'bad', en: 'Step limit reached', zh: '达到步数上限' },
  TIME_LIMIT: { tone: 'bad', en: 'Time limit reached', zh: '已超时' },
  CANCELLED: { tone: 'idle', en: 'Cancelled', zh: '已取消' },
  INTERRUPTED: { tone: 'idle', en: 'Interrupted', zh: '已中断' },
  UNREACHABLE: { tone: 'warn', en: 'DSH is not answering', zh: '无法连接 DSH' },
  MISSING_KEY: { tone: 'bad', en: 'API key missing', zh: '缺少 API 密钥' },
  UNKNOWN_ROUTE: { tone: 'bad', en: 'Model not set up', zh: '模型未配置' },
  MODEL_ERROR: { tone: 'bad', en: 'Model error', zh: '模型出错' },
  REFUSED: { tone: 'idle', en: 'Not started', zh: '未启动' },
  HOST_ERROR: { tone: 'bad', en: 'DSH error', zh: 'DSH 出错' },
}

export type Words = typeof en

export function wordsFor(language: string): Words {
  return language.startsWith('zh') ? zh : en
}
