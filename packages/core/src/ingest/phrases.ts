// The words with which a person asks for privacy. They count only where they open a prompt.
import type { Mode } from '@agent-sync/bus'

const POLITE = String.raw`(?:(?:hey|hi|ok(?:ay)?|also|and|but|now|note|first|wait|please|pls|can you|could you|请你?|麻烦你?|注意|另外|对了|首先|现在|好的?)[\s,:!.，：！。]*){0,3}`

const CHAT = String.raw`(?:(?:this|the current) (?:chat|conversation|session|thread)|(?:the|our|my) (?:chat|conversation))`
/** What must follow a bare "this", so that "don't share this variable" is no request, nor is "stop sync.py". */
const END = String.raw`(?![.-]\w|::|\()(?=\s*(?:$|[^\w\s'/]|(?:please|with (?:the )?(?:other|any)|any ?more|from now)\b))`
const IT = String.raw`(?:${CHAT}(?! (?:id|token|key|cookie|state|data|object|store|pool|history table)s?\b|\w)|this(?: one)?${END})`
const NOT = String.raw`(?:do ?n'?t|do not|never|stop|no)`
const ENGLISH = [
  String.raw`${NOT} sync this chat\b`,
  String.raw`${NOT} (?:sync|synchroni[sz]e|share|syncing|synchroni[sz]ing|sharing)(?: (?:for |in |of )?${IT}|${END})`,
  String.raw`(?:turn|switch) off (?:agent-)?sync(?:ing)?(?: (?:for|in) ${IT}|${END})`,
  String.raw`(?:turn |switch )?(?:agent-)?sync(?:ing)? off(?: (?:for|in) ${IT}|${END})`,
  String.raw`disable (?:agent-)?sync(?:ing)?(?: (?:for|in) ${IT}|${END})`,
  String.raw`(?:keep|make) (?:${CHAT}|this(?: one)?) (?:private|off the record|confidential)${END}`,
  String.raw`${CHAT} (?:is|stays) (?:private|confidential)${END}`,
  String.raw`(?:private (?:chat|conversation)|off the record)${END}`,
]

const ZH_CHAT = '(?:这个?|这[段次条轮场]|本次?|此次?|当前|该)的?(?:对话|聊天|会话)(?![框室窗])(?:内容|记录)?'
const ZH_ADVERBS = '(?:就|都|先|请|千万|暂时){0,2}'
const ZH_DONT = `${ZH_ADVERBS}(?:别|不要|不用|不许|不准|不必|勿)再?`
const ZH_ORDER = `(?:${ZH_DONT}|${ZH_ADVERBS}(?:停止|禁止|关闭|关掉|取消|暂停))`
/** A bare 不 may only describe: "不同步" is also "out of sync". */
const ZH_NOT = `${ZH_ADVERBS}不再?`
const ZH_SYNC = '(?:同步|分享|共享)'
/** The clause ends, or the next one begins. "别同步数据库" is about the database. */
const ZH_END = String.raw`(?:出去|给(?:其他|其它|别)\S{0,12}?)?[了啦哈吧哦啊]?(?= ?(?:$|[^\p{L}\p{N} ]|帮[我忙]|麻烦)| [请我你])`
const CHINESE = [
  `${ZH_CHAT}[,，]? ?(?:${ZH_ORDER}${ZH_SYNC}|${ZH_NOT}${ZH_SYNC}${ZH_END})`,
  `(?:${ZH_ORDER}|${ZH_NOT})(?:${ZH_SYNC}${ZH_CHAT}|(?:把|将)${ZH_CHAT}${ZH_SYNC})`,
  `(?:关闭|关掉|停止|取消)${ZH_CHAT}的?${ZH_SYNC}`,
  `(?:这个)?(?:${ZH_ORDER}|${ZH_NOT}(?!同步))${ZH_SYNC}${ZH_END}`,
  `(?:这个)?${ZH_DONT}${ZH_SYNC}了? (?![a-z])`,
  `${ZH_CHAT}(?:要|请)?(?:保密|是私密的|设为私密)`,
]
const [TRADITIONAL, SIMPLIFIED] = ['這個對話會別請幫關閉當該', '这个对话会别请帮关闭当该']

const SEE_ONLY = String.raw`只看[,，]? ?不${ZH_SYNC}${ZH_END}|see only${END}`

/** Every request has one of these words, which spares most prompts the long pattern. */
const HINT = /sync|shar|privat|record|confidential|see only|同步|[分共]享|保密|私密/i
const OPENING_CHARS = 120

let patterns: [Mode, RegExp][] | undefined

/** The mode that a prompt opens by asking for, if any. */
export function modeAskedFor(prompt: string): Mode | undefined {
  const start = prompt.trimStart().slice(0, OPENING_CHARS)
  if (!HINT.test(start)) return undefined
  const opening = start
    .replace(/^(?:\[Image #\d+\]|@\S+\s|[^\p{L}\p{N}])+/u, '')
    .replace(/(?<=n)[‘’`´＇](?=t)|’/gi, "'")
    .replace(/[^ -~]/g, (char) => SIMPLIFIED[TRADITIONAL.indexOf(char)] ?? char)
    .replace(/\s*\n/g, '. ')
    .replace(/\s+/g, ' ')
  patterns ??= [
    ['read', new RegExp(`^${POLITE}(?:${ZH_CHAT})?(?:${SEE_ONLY})`, 'iu')],
    ['off', new RegExp(`^${POLITE}(?:${[...ENGLISH, ...CHINESE].join('|')})`, 'iu')],
  ]
  return patterns.find(([, pattern]) => pattern.test(opening))?.[0]
}
