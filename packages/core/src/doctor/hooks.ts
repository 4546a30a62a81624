// What hooks and MCP servers say of themselves.
import { ago, DAY_MS } from '@agent-sync/contract/internal'
import { faultFile, lastFiring, readFault } from '../model/faults.ts'
import type { Sync } from '../model/sync.ts'
import type { Check } from './check.ts'

const FAULT_SHOWN_MS = DAY_MS

/** A fault is a problem until a hook has run well after it. */
export function checkFaults(folder: string, participant: string): Check[] {
  const fault = readFault(faultFile(folder, participant))
  if (!fault || Date.now() - fault.at > FAULT_SHOWN_MS) return []
  const message = `${fault.where} failed ${ago(fault.at, Date.now())}, and let the agent go on: ${fault.message}`
  if ((lastFiring(folder, participant) ?? 0) > fault.at + 1)
    return [{ code: 'fault', participant, level: 'note', message: `${message} Hooks have run well since.` }]
  const fix = 'Mend what the message names, then send the agent a prompt. If it comes back, report it.'
  return [{ code: 'fault', participant, level: 'problem', message, fix }]
}

/** Programs load their hooks when a session begins, so only a session that began after `connect` shows that they do not run. */
export function checkFiring(sync: Sync, participant: string, hookedSince: number | undefined): Check[] {
  const code = 'firing'
  const firedAt = lastFiring(sync.folder, participant)
  const [latest] = sync.bus.sessions.list({ participants: [participant], rootsOnly: true, limit: 1 })
  const beganAt = latest?.firstTs ?? 0

  if (beganAt > Math.max(hookedSince ?? Infinity, firedAt ?? 0)) {
    const message = `A session began ${ago(beganAt, sync.now())}, and no hook has run since.`
    const fix = `Run "agent-sync connect ${participant}", check that the program's settings do not turn hooks off, and restart it.`
    return [{ code, participant, level: 'problem', message, fix }]
  }
  if (firedAt) return [{ code, participant, level: 'ok', message: `A hook last ran ${ago(firedAt, sync.now())}.` }]
  return hookedSince
    ? [{ code, participant, level: 'note', message: 'No hook has run yet. They start with the next session.' }]
    : []
}
