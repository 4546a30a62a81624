// With many session files, a question about one project is answered without a look at all the others.
import type { Key } from '@agent-sync/bus'
import { hashText } from '@agent-sync/contract/parser'
import {
  type CatchUp,
  catchUpAll,
  catchUpLive,
  type CatchUpOptions,
  catchUpSince,
  type Following,
  type FullPass,
  LIVE_MS,
  type LiveOptions,
} from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'

/** What an answer is about, by row numbers. */
export interface Scope {
  projects: readonly number[]
  sessions: readonly number[]
}

/** Checking fewer takes a few milliseconds. */
const MANY_FILES = 500
const MAX_EMPTY_FILES = 50

/** The last pass over all files, if it is recent. */
function fullPassOf({ bus }: Sync, { adapters, machine }: Following) {
  // Processes may differ in the programs that they read, and in where they look.
  const places = JSON.stringify(adapters.map((adapter) => [adapter.participant, adapter.roots(machine)]))
  const key: Key<FullPass & { versions: string }> = `fullPass ${hashText(places)}`
  const versions = adapters.map(({ version }) => version).join()
  return {
    get(): FullPass | undefined {
      const pass = bus.meta.get(key)
      return pass?.versions === versions && pass.at <= Date.now() && Date.now() - pass.at < LIVE_MS ? pass : undefined
    },
    set: (pass: FullPass) => bus.meta.set(key, { ...pass, versions }),
  }
}

/** Without a scope, or without a recent pass over all files, it takes one. */
export function readFiles(sync: Sync, following: Following, options: CatchUpOptions, scope?: Scope): Promise<CatchUp> {
  const { bus } = sync
  const last = fullPassOf(sync, following)
  const pass = scope && last.get()
  if (scope && pass) {
    const sessions = [...scope.sessions, ...bus.privacy.privateHolders().map(({ id }) => id)]
    return catchUpSince(following, { ...options, pass, heads: bus.cursors.near(scope.projects, sessions) })
  }
  return catchUpAll(following, {
    ...options,
    onFullPass(latest) {
      if (bus.cursors.count() > MANY_FILES) bus.write(() => last.set(latest), options.deadline)
    },
  })
}

export function readLiveFiles(sync: Sync, following: Following, options: LiveOptions) {
  const pass = fullPassOf(sync, following).get()
  // A file's first record does not change its folder.
  const heads = [...(options.heads ?? []), ...(pass ? sync.bus.cursors.empty(MAX_EMPTY_FILES) : [])]
  return catchUpLive(following, { ...options, pass, heads })
}
