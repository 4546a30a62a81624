// What a sentence is about, by its wording in English or Chinese.

/** Each list has patterns between commas or line ends. It is compiled on first use, since most commands write no brief. */
function cue(english: string, chinese: string): Pick<RegExp, 'test'> {
  let pattern: RegExp | undefined
  return { test: (text) => (pattern ??= compile(english, chinese)).test(text) }
}

function compile(english: string, chinese: string): RegExp {
  const any = (words: string) =>
    words
      .trim()
      .split(/,\s+|\n\s*/)
      .join('|')
  return new RegExp(`\\b(?:${any(english).replaceAll("'", "['’]?")})\\b|${any(chinese)}`, 'i')
}

/** The person forbids, demands or corrects something. */
export const RULE = cue(
  `never, always, must, (?<!i )don't, do not, shouldn't, no need, not allowed, make sure, be sure, from now on, remember
  important, avoid, instead, stop, revert, undo, wrong, on purpose, ^no, ^not, i (?:meant?|said|don't want)`,
  '不要, 不许, 不准, 不能, 不得, 不用, 不对, 不是, (?<![分特区级类识])别, 勿, 禁止, 必须, 务必, 一定, 只能, 只改, 记得, 记住, 而是, 错了, 以后, 撤销',
)

/** The person prefers or decides something. */
export const WISH = cue(
  `should, only, just, keep, leave, without, rather, prefer, actually, for now, let's, i'd, i'll, (?:i|we) (?:don't )?(?:want|need|think)`,
  '注意, 保持, 保留, 改成, 改用, 应该, 希望, 最好, 优先, 先, 就用, 我觉得',
)

/** The person speaks, as against a log or a review that they pasted. */
export const VOICE = cue(
  `i, we, you, me, my, our, let's, please, no, ok, yes, but, why`,
  '我, 你, 请, 帮, 把, 吧, 吗, 不',
)

/** Something that is meant to be put back. */
export const TEMPORARY = cue(
  `temporarily, temp(?:orary)?(?=\\.?$| ?[,.:;()—，：-]| (?:fix|change|hack|stub|patch|measure|override|setting|value|debug|log|and|until|so|\\w+=))
  (?:is|it's) (?:only |just )?(?:a )?temporary, for now, for the time being, work-?around, stopgap
  (?:must|should|to) be (?:restored|reverted|removed), (?:restore|revert|remove|re-enable) .{1,60}(?:before|later|afterwards|once)
  commented out, stashed`,
  '暂时, 临时(?!文件|目录), 暂且, 权宜, 记得.{0,12}(?:改回|恢复|删), (?:之后|稍后|回头|上线前).{0,12}(?:改回|恢复|删), 注释掉',
)

/** Something that is not done, not known or in the way. */
export const OPEN = cue(
  `not yet, yet to, still (?:\\w+ )?(?:fail\\w*|needs?|open|missing|broken|running|pending|not), ^remaining, remaining (?:work|issues?|items?|tasks?|steps?|gaps?|failures?), remains? (?:open|to), outstanding
  pending, todo, follow-?ups?, next steps?, current work, blocked, blockers?, blocks, deferred, out of scope, separate (?:pr|issue|commit)
  i (?:did|have|was|can)(?: not|n't|not|'t), not .{1,40} yet, couldn't, could not, unable to, (?:i|we) (?:left|skipped|kept)
  (?:not|\\w+n't) (?:been )?(?:committed|pushed|merged|run|tested|verified|implemented|fixed|addressed|done), (?:is|are|still|left) uncommitted, unpushed, untested
  pre-?existing, unrelated, flaky, known (?:issue|limitation|gap)s?, limitations?, caveats?, you(?:'ll| will| may)? (?:still )?need to`,
  '尚未, 还没, 还未, 还需, 还要, 还剩, 仍然, 仍需, 仍有, 依然, 未(?:完成|提交|推送|测试|验证|解决|处理|实现), 没有?(?:提交|推送|测试|验证|跑|改|动), 待办, 待确认, 遗留, 剩余, 剩下, 下一步, 后续, 无法, 没能, 跳过, 卡在, 需要你, 已知问题',
)

/** A choice, or the reason for one. */
export const DECISION = cue(
  `decided, decisions?, chose, chosen, went with, going with, opted, settled on, agreed, instead of, rather than, in favou?r of
  intentional(?:ly)?, deliberate(?:ly)?, on purpose, by design, root cause, the (?:real )?(?:cause|issue|problem|bug|fix) (?:is|was)
  i recommend, recommendation, reverted, switched to, no longer`,
  '决定, 选择了, 选用, 采用, 改用, 改为, 而不是, 而非, 故意, 有意, 根因, 根本原因, 原因是, 问题在于, 建议, 放弃, 不再, 回滚',
)

/** An answer that opens so tells nothing of its own. */
export const COURTESY =
  /^(?:yes|yeah|absolutely|sure|good|great|perfect|you(?:'|’| a)re right|i see|好的|是的|没错|你说得对|明白)/i

/** Work that was put somewhere, with its address. */
export const DELIVERY =
  /^(?=.*(?:\b(?:created|opened|filed|pushed|merged|committed|published|deployed|saved|wrote|written|done in|branch(?=:? +`)|pr)\b|创建|提交|推送|合并|发布|部署|保存|分支))(?=.*(?:#\d|\/(?:pull|issues)\/\d|\b(?=[a-f]*\d)[a-f\d]{7,12}\b|`[\w.-]+\/[\w./-]+`))/i
