import { codeOf, messageOf } from '@agent-sync/contract'
import { type ModeRequest, MODES, renderMode } from '@agent-sync/core/internal'
import { callerOf } from './host/caller.ts'
import type { Parts } from './parts.ts'

const HINT = `[${MODES.join('|')}] [participant ...|all]`

/** `/sync` shows or switches the chat's mode, with no model call. */
export function registerCommand({ ctx, store, diagnosis }: Parts): void {
  ctx.inject(
    ['commands'],
    diagnosis.guard('command', ({ commands }) => {
      commands.register({
        name: 'sync',
        description: 'Show or switch how this chat syncs with other agents',
        input: { hint: HINT },
        async handler({ agent, rawInput }) {
          try {
            const mode = await store.ask('setMode', callerOf(agent.session), parseRequest(rawInput))
            return { kind: 'success', text: renderMode(mode) }
          } catch (error) {
            if (codeOf(error) === 'bad-argument')
              return { kind: 'error', text: `Nothing was changed. Usage: /sync ${HINT}. ${messageOf(error)}` }
            diagnosis.fault('command', error)
            return { kind: 'error', text: `Nothing was changed. ${messageOf(error)}` }
          }
        },
      })
    }),
  )
}

function parseRequest(input: string): ModeRequest {
  const words = input.toLowerCase().match(/[^\s,，]+/g) ?? []
  const mode = MODES.find((known) => known === words[0])
  const names = words.slice(mode ? 1 : 0)
  if (names.length === 0) return { mode }
  return { mode, participants: names.includes('all') ? [] : names }
}
