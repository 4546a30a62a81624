// With many session files, a question about one project is answered without a look at all the others.
import type { Key } from '@agent-sync/bus'
import { hashText } from '@agent-sync/contract/parser'
import {
  type CatchUp,
  catchUpAll,
  type CatchUpOptions,
  catchUpSince,
  type Following,
  type FullPass,
  LIVE_MS,
} from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'

/** What an answer is about, by row numbers. */
export interface Scope {
  projects: readonly number[]
  sessions: readonly number[]
}

/** Checking fewer takes a few milliseconds. */
const MANY_FILES = 500

/** Without a scope, or without a recent pass over all files, it takes one. */
export function readFiles(sync: Sync, following: Following, options: CatchUpOptions, scope?: Scope): Promise<CatchUp> {
  const { meta, cursors, privacy } = sync.bus
  const { adapters, machine } = following
  // Processes may differ in the programs that they read, and in where they look.
  const places = JSON.stringify(adapters.map((adapter) => [adapter.participant, adapter.roots(machine)]))
  const key: Key<FullPass & { versions: string }> = `fullPass ${hashText(places)}`
  const versions = adapters.map(({ version }) => version).join()

  const pass = scope && meta.get(key)
  if (pass?.versions === versions && pass.at <= Date.now() && Date.now() - pass.at < LIVE_MS) {
    const sessions = [...scope!.sessions, ...privacy.privateHolders().map(({ id }) => id)]
    return catchUpSince(following, { ...options, pass, heads: cursors.allNear(scope!.projects, sessions) })
  }
  return catchUpAll(following, {
    ...options,
    onFullPass(latest) {
      if (cursors.count() > MANY_FILES) sync.bus.write(() => meta.set(key, { ...latest, versions }), options.deadline)
    },
  })
}
