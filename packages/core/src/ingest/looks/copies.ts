import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Key } from '@agent-sync/bus'
import { DAY_MS } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { idsOf } from '@agent-sync/workspace'
import { changeIn, KEPT_MS, openVersions, originsOf } from '../../model/changes.ts'
import { CHANGE_MARK } from '../../model/marks.ts'
import type { Sync } from '../../model/sync.ts'
import { createSecrecy } from './secrecy.ts'
import { allStates, type FolderState, type Found, removeState, writeState } from './state.ts'

/** What the copies were last brought in line with. */
const SETTLED: Key<string> = 'settledCopies'

/** Erases the copies that nothing shared names: after anything was hidden or removed, and once a day. */
export function settleCopies(sync: Sync): void {
  const { bus, settings } = sync
  const store = openVersions(sync)
  if (sync.unwritable || !existsSync(store.folder)) return
  const day = sync.isHook ? bus.meta.get(SETTLED)?.split(' ', 1)[0] : Math.floor(sync.now() / DAY_MS)
  const stamp = () =>
    [
      day,
      bus.meta.visibility(),
      settings.keepVersions,
      bus.privacy.forgottenBefore(),
      hashText(settings.exclude.join('\n')),
    ].join(' ')
  if (bus.meta.get(SETTLED) === stamp()) return

  bus.write(() => {
    const states = allStates(sync).filter((state) => settleState(sync, state))
    const events = bus.events.marked({ marks: [CHANGE_MARK] }, { kinds: ['change'], sinceTs: sync.now() - KEPT_MS })
    const secrecies = new Map(states.map((state) => [state.root, createSecrecy(sync, state)]))
    const shared = events
      .filter(({ envelope: { cwd, path } }) => !secrecies.get(cwd)?.hasLostWriter(path))
      .filter((event) => originsOf(sync, event))
    const named = idsOf([
      ...shared.map(({ envelope }) => changeIn(envelope)),
      ...states.flatMap(({ look, pending }) => [...(look ? [look] : []), ...pending.flatMap(changesIn)]),
    ])
    store.keepOnly(settings.keepVersions ? named : [])
    bus.meta.set(SETTLED, stamp())
  })
}

const changesIn = (found: Found) => ('change' in found ? [found.change] : [])

/** False if the state is removed. */
function settleState(sync: Sync, state: FolderState): boolean {
  if (sync.isExcluded(state.root) || !existsSync(state.root)) {
    removeState(sync, state.root)
    return false
  }
  const secrecy = createSecrecy(sync, state)
  const forgottenBefore = sync.bus.privacy.forgottenBefore()
  const isForgotten = state.lookedAt < forgottenBefore
  const isShared = (found: Found) =>
    found.ts >= forgottenBefore && changesIn(found).every(({ root, path }) => secrecy.mayKeep(resolve(root, path)))
  const look = isForgotten ? undefined : state.look && secrecy.strip(state.look)
  writeState(sync, Object.assign(state, { look, pending: state.pending.filter(isShared) }))
  return true
}
