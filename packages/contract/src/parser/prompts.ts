// What the person said, and what only looks like it. Programs borrow these forms from each other.
import type { EnvelopeOf } from '../envelope.ts'
import { isHold } from '../own-text.ts'
import { hashText } from '../text.ts'
import type { Entry } from './open-calls.ts'
import { tagContents } from './tags.ts'
import { emitTitle, startTurn } from './turns.ts'

export type Said = Pick<EnvelopeOf<'prompt'>, 'text' | 'via' | 'question' | 'automatic'> & {
  title?: string | undefined
}

const MACHINE_TAG =
  /^<(heartbeat|scheduled-task|codex_delegation|codex_internal_context|subagent_notification|(?:teammate|agent|cross-session)-message|channel)[ >]/
const MACHINE_OPENING = /^(?:Automation: .*\r?\nAutomation ID: |(?:Another Claude|A peer) session sent a message)/

/** Put above a plan that the person has approved. */
const PLAN_PREAMBLE =
  /^(?:Implement the following plan:|PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan below .*)\r?\n\s*(?=\S)/
const PLAN_HEADING = /^#+ +(?:(?:Implementation )?Plan[:：] *)?(.+)/
/** Paragraphs by which a program tells its model how to go on after a plan or a summary. */
const ADVICE =
  /^(?:This session is being continued from|Another language model started to solve|If you need specific details from before|If this plan can be broken down|(?:Please c|C)ontinue the conversation from where).*$/gm

const SLASH_COMMAND = /^\/([\w:.-]+)(?:\s+([^]*))?$/
/** Their arguments are settings or names, and no request. */
const SETTING_COMMANDS =
  /^(?:add-dir|advisor|agents|branch|cd|clear|color|compact|config|context|copy|effort|export|fast|fork|help|hooks|ide|init|login|logout|mcp|memory|model|output-style|permissions|plugins?|rename|resume|rewind|sandbox|skills|status|tag|theme)$/
const GOAL_SWITCHES = /^(?:clear|stop|off|reset|none|cancel|pause|resume)$/i

/** Machine text is marked, and an approved plan loses the program's words round it, and gives a title. */
export function readPrompt(text: string): Said {
  const tag = MACHINE_TAG.exec(text)?.[1]
  const [content] = tag ? tagContents(text, tag) : []
  if (content !== undefined) {
    const [task] = ['instructions', 'input', 'objective'].flatMap((inner) => tagContents(content, inner))
    return { text: (task ?? content).trim(), automatic: true }
  }
  if (MACHINE_OPENING.test(text)) return { text, automatic: true }
  if (!PLAN_PREAMBLE.test(text)) return { text }
  const plan = text.replace(PLAN_PREAMBLE, '').replace(ADVICE, '').trim()
  return { text: plan, title: PLAN_HEADING.exec(plan)?.[1] }
}

/** A slash command as it was typed, from the tags that stand for it. */
export function typedCommand(text: string): string | undefined {
  if (!text.startsWith('<command-')) return undefined
  const [name, args = ''] = ['command-name', 'command-args'].map((tag) => tagContents(text, tag)[0]?.trim())
  return name && `/${name.replace(/^\//, '')} ${args}`.trim()
}

/** What the person asked for with a slash command. A bare one is a request only if it `expands` to a prompt. */
export function readSlashCommand(typed: string, { expands }: { expands: boolean }): Said | undefined {
  const [, name, args] = SLASH_COMMAND.exec(typed) ?? []
  if (!name || SETTING_COMMANDS.test(name)) return undefined
  if (name === 'goal') return args && !GOAL_SWITCHES.test(args) ? { text: args, via: 'goal' } : undefined
  return args || expands ? { text: typed, via: 'command' } : undefined
}

/** A prompt that starts a turn. */
export function emitPrompt(entry: Entry, { title, ...said }: Said): void {
  const { id, ts, state, sink } = entry
  if (isHold(said.text)) return
  emitTitle(entry, title, { renamed: false })
  startTurn(entry)
  sink.emit({ key: `prompt:${id}`, kind: 'prompt', ts, ...said, delegated: state.delegated })
}

/** What was said into a running turn. Only the person refuses calls and answers questions, in a sub-agent too. */
export function emitInterjection({ id, ts, state, sink }: Entry, said: Said): void {
  const { text, via, question, automatic } = said
  const delegated = via === 'queue' ? state.delegated : undefined
  if (text && !isHold(text))
    sink.emit({ key: `prompt:${id}`, kind: 'prompt', ts, text, via, question, automatic, delegated })
}

/** The person's answers to the agent's questions. */
export function emitReplies(
  entry: Entry,
  callId: string,
  replies: readonly (readonly [question: string, answer: string])[],
): void {
  for (const [question, text] of replies)
    emitInterjection(
      { ...entry, id: `${callId}:${hashText(question)}` },
      { text: text.trim(), via: 'answer', question },
    )
}

/** A compaction's summary, without the program's advice and the notes that the model made on the way to it. */
export function emitSummary({ id, ts, sink }: Entry, message: string): void {
  const [tagged] = message.startsWith('<') ? tagContents(message, 'summary') : []
  const bare = (tagged ?? message).replace(ADVICE, '').trim()
  const text = bare.replace(/^(?:Analysis:[^]*?\n)?Summary:\r?\n/, '').trim()
  if (text) sink.emit({ key: `summary:${id}`, kind: 'summary', ts, text })
}
