import { codeOf } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { plural } from '@agent-sync/contract/internal'
import {
  dataFolder,
  DEFAULT_SETTINGS,
  diagnose,
  diagnoseFailure,
  openSync,
  repairStore,
  type Sync,
} from '@agent-sync/core'
import type { Check } from '@agent-sync/core/internal'
import { ADAPTERS, checkPlugin, PARTICIPANTS } from '@agent-sync/participants'
import { pinnedMachine } from '../connect/launcher.ts'
import { catchUpFully } from '../freshness.ts'
import { PROGRAMS } from '../hosts.ts'
import { checkWiring } from './wiring.ts'

export interface Diagnosis {
  ok: boolean
  folder: string
  checks: Check[]
}

const DAMAGE = new Set(['store-damaged', 'integrity'])

/** With `repair`, a damaged database is rebuilt and checked again. A sound one is never touched. */
export async function doctor({ repair = false } = {}): Promise<Diagnosis> {
  const machine = pinnedMachine()
  const folder = dataFolder(machine)
  let checks = await examine(machine)
  if (repair && checks.some(({ code, level }) => DAMAGE.has(code) && level === 'problem')) {
    const { keptAs, events, lostPrivacy } = repairStore(folder)
    const message = `Repaired the database, and saved ${plural(events, 'event')}. The damaged file is kept as ${keptAs}.`
    checks = [{ code: 'repair', level: 'note', message }, ...(lostPrivacy ? [LOST_PRIVACY] : await examine(machine))]
  }
  return { ok: checks.every(({ level }) => level !== 'problem'), folder, checks }
}

/** Nothing is read after such a repair, since that could bring back what the person had hidden. */
const LOST_PRIVACY: Check = {
  code: 'lost-privacy',
  level: 'problem',
  message: 'Some modes, and the record of what was forgotten, could not be saved.',
  fix: 'If you had used "mode" or "forget", use them again before you start an agent.',
}

async function examine(machine: Machine): Promise<Check[]> {
  const wiringOf = (participants: string[]) =>
    checkWiring(
      machine,
      PROGRAMS.filter(({ participant }) => participants.includes(participant)),
    )
  let sync: Sync | undefined
  try {
    sync = await openSync({ ...PARTICIPANTS, machine })
    const { problems } = await catchUpFully(sync)
    const { checks, hookedSince } = wiringOf(sync.settings.participants)
    return [...diagnose(sync, { problems, hookedSince }), ...checkPlugin(machine, sync.folder), ...checks]
  } catch (error) {
    if (codeOf(error) === undefined) throw error
    return [
      ...diagnoseFailure(error, ADAPTERS, machine),
      ...checkPlugin(machine, dataFolder(machine)),
      ...wiringOf((sync?.settings ?? DEFAULT_SETTINGS).participants).checks,
    ]
  } finally {
    sync?.close()
  }
}
