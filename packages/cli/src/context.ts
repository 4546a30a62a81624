import { frame, inert, messageOf } from '@agent-sync/contract'
import { type Caller, openSync, refreshInbox, type Sync, USER } from '@agent-sync/core'
import { callerInShell, type SyncOptions } from '@agent-sync/core/internal'
import { PARTICIPANTS } from '@agent-sync/participants'
import { keepHeapSmall } from './heap.ts'
import { print, printJson, warn } from './terminal/output.ts'
import { stdout } from './terminal/streams.ts'

/** After a change of `exclude`, every project's pages are due. */
const INBOX_MS = 200

/** What a command works with. */
export interface Context {
  sync: Sync
  caller: Caller
  /** Prints the result: with `--json` the data, one line for each item of a list, and otherwise the text. */
  show: (data: object, text: () => string) => void
}

/** Opens the data folder for one command, and leaves the inbox as fresh as the store. */
export async function withContext(
  {
    json,
    isStream,
    ...options
  }: { json?: boolean; isStream?: boolean } & Pick<SyncOptions, 'readOnly' | 'toleratesBadSettings'>,
  work: (context: Context) => Promise<void> | void,
): Promise<void> {
  const sync = await openSync({ ...PARTICIPANTS, ...options, onLargeRead: keepHeapSmall })
  try {
    const caller = callerInShell(sync, process.cwd())
    const show: Context['show'] = (data, text) => {
      if (json) printJson(Array.isArray(data) ? data : [data], { isStream })
      // An agent's shell hands this to its model, and keeps it in its transcript.
      else print(caller.participant === USER || stdout.terminal() ? text() : frame(inert(text())))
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
    refreshInbox(sync, { deadline: Date.now() + INBOX_MS })
  } catch (error) {
    warn(`The inbox was not updated: ${messageOf(error)}`)
  }
}
