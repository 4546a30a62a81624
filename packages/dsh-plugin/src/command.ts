import { codeOf, messageOf } from '@agent-sync/contract'
import { type ModeRequest, MODES, renderMode } from '@agent-sync/core/internal'
import { CHINESE, ENGLISH, wordsFor } from '@agent-sync/ui/words'
import type { ChatMode, CommandAnswer } from './channel.ts'
import { callerOf } from './host/caller.ts'
import type { Parts } from './parts.ts'
import { pageState } from './status.ts'

const HINT = `[${MODES.join('|')}] [participant ...|all]`
const SEPARATORS = /[\s,，、]+/g
const EVERYBODY = ['all', '全部']

/** A mode goes by its own name and by the tab's, in either language. */
const MODE_NAMES = MODES.flatMap((mode) =>
  [mode, ENGLISH.modes[mode].name, CHINESE.modes[mode].name].map((name) => ({
    mode,
    pattern: new RegExp(`^${name.replace(/[ -]/, '[ -]?')}(?: |$)`, 'i'),
  })),
)

/** `/sync` shows or switches the chat's mode, with no model call. */
export function registerCommand({ ctx, store, diagnosis }: Parts): void {
  function refusal(error: unknown): CommandAnswer {
    const { unchanged, usage } = wordsFor(pageState.language).command
    const isMisuse = codeOf(error) === 'bad-argument'
    if (!isMisuse) diagnosis.fault('command', error)
    return { kind: 'error', text: [unchanged, ...(isMisuse ? [usage] : []), messageOf(error)].join(' ') }
  }

  ctx.inject(
    ['commands'],
    diagnosis.guard('command', ({ commands }) => {
      commands.register({
        name: 'sync',
        description: 'Show or switch how this chat syncs with other agents',
        input: { hint: HINT },
        async handler({ agent: { session }, rawInput }) {
          const answer = await store.ask('setMode', callerOf(session), parseRequest(rawInput)).then(success, refusal)
          pageState.answers.set(session.id, answer)
          return answer
        },
      })
    }),
  )
}

function success(chat: ChatMode): CommandAnswer {
  const words = wordsFor(pageState.language)
  if (words === ENGLISH) return { kind: 'success', text: renderMode(chat) }
  const { name, meaning } = words.modes[chat.mode]
  const sources = chat.participants ? `${words.hearsFrom}：${chat.participants.join('、')}。` : ''
  return { kind: 'success', text: `${words.mode}：${name}（${meaning}）。${sources}` }
}

function parseRequest(input: string): ModeRequest {
  const text = input.toLowerCase().replace(SEPARATORS, ' ').trim()
  const { mode, pattern = '' } = MODE_NAMES.find(({ pattern }) => pattern.test(text)) ?? {}
  // People write "Claude Code" or "Qwen Code" as two words.
  const names = text
    .replace(pattern, '')
    .replace(/(?<=\S) code\b/g, '-code')
    .match(/\S+/g)
  if (!names) return { mode }
  return { mode, participants: names.some((one) => EVERYBODY.includes(one)) ? [] : names }
}
