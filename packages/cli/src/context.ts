import { frame, inert, messageOf } from '@agent-sync/contract'
import { type Caller, openSync, refreshInbox, type Sync, USER } from '@agent-sync/core'
import { ADAPTERS } from '@agent-sync/participants'
import { print, printJson, warn } from './terminal/output.ts'

/** What a command works with. */
export interface Context {
  sync: Sync
  caller: Caller
  /** Prints the result: with `--json` the data, one line for each item of a list, and otherwise the text. */
  show: (data: object, text: () => string) => void
}

const SESSION_VARIABLES = [...ADAPTERS, { participant: 'dsh', sessionVariable: 'DSH_SESSION_ID' }]

/** Opens the data folder for one command, and leaves the inbox as fresh as the store. */
export async function withContext(
  { json, readOnly }: { json?: boolean; readOnly?: boolean },
  work: (context: Context) => Promise<void> | void,
): Promise<void> {
  const sync = await openSync({ adapters: ADAPTERS, readOnly })
  try {
    const caller = callerOf(sync)
    const show: Context['show'] = (data, text) => {
      if (json) printJson(Array.isArray(data) ? data : [data])
      // An agent's shell hands this to its model, and keeps it in its transcript.
      else print(caller.participant === USER || process.stdout.isTTY ? text() : frame(inert(text())))
    }
    await work({ sync, caller, show })
    refreshInboxOrWarn(sync)
  } finally {
    sync.close()
  }
}

/** The command itself has succeeded by now. */
function refreshInboxOrWarn(sync: Sync): void {
  try {
    refreshInbox(sync)
  } catch (error) {
    warn(`The inbox was not updated: ${messageOf(error)}`)
  }
}

/** An agent started from another's shell inherits that one's variable, so the session that began last is the caller. */
function callerOf({ bus }: Sync): Caller {
  const cwd = process.cwd()
  const startOf = (session: { participant: string; sessionId: string }) =>
    bus.sessions.find(session)?.firstTs ?? Number.MAX_SAFE_INTEGER
  const [session] = SESSION_VARIABLES.flatMap(({ participant, sessionVariable = '' }) => {
    const sessionId = process.env[sessionVariable]
    return sessionId ? { participant, sessionId } : []
  }).sort((a, b) => startOf(b) - startOf(a))
  return { participant: USER, ...session, cwd }
}
