// A command that a script starts may leave no record until it ends. Until then, the open script stands for it.
import type { StoredEvent } from '@agent-sync/bus'
import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { runMark } from '../store/marks.ts'
import type { Sync } from '../sync.ts'

/** The commands of a script that has not ended, each under the script's id. None for any other envelope. */
export function commandsOfScript({ adapters }: Sync, script: Envelope): EnvelopeOf<'command'>[] {
  if (script.kind !== 'tool' || !script.script || script.status !== 'running' || !script.text) return []
  const { name: _name, script: _script, text, ...call } = script
  const adapter = adapters.find(({ participant }) => participant === script.participant)
  const commands = adapter?.commandsIn?.(text, script.cwd) ?? []
  return commands.map(({ command, cwd, shell }) => ({
    ...call,
    kind: 'command',
    command,
    cwd,
    shell,
    background: true,
  }))
}

/** Puts in each script's place those of its commands that have no record of their own yet. */
export function withScriptsAsCommands(sync: Sync, events: readonly StoredEvent[]): StoredEvent[] {
  return events.flatMap((event) => {
    if (event.envelope.kind !== 'tool') return event
    return commandsOfScript(sync, event.envelope)
      .filter((command) => !isRecorded(sync, event.session, command))
      .map((envelope) => ({ ...event, envelope }))
  })
}

function isRecorded({ bus, disk }: Sync, session: number, command: Envelope): boolean {
  const marks = footprintOf(command, disk).runs.map(runMark)
  return bus.events.marked({ marks }, { sessions: [session], kinds: ['command'], sinceTs: command.ts }).length > 0
}
