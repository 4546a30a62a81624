import { printable } from '@agent-sync/contract'
import { plural } from '@agent-sync/contract/internal'
import type { Check } from '@agent-sync/core/internal'
import { ADAPTERS } from '@agent-sync/participants'
import { DSH } from '@agent-sync/participants/dsh'
import { runnable } from '../terminal/command-name.ts'
import { paint } from '../terminal/output.ts'
import type { Diagnosis } from './doctor.ts'

const COLOURS = { ok: 'green', note: 'yellow', problem: 'red' } as const
const LEVEL_CELLS = 'problem'.length

export function diagnosisView({ folder, checks }: Diagnosis): string {
  const subjects = [{ participant: undefined, label: `Data folder ${printable(folder)}` }, ...ADAPTERS, DSH]
  const sections = subjects.flatMap(({ participant, label }) => {
    const lines = checks.filter((check) => check.participant === participant).flatMap(checkLines)
    return lines.length > 0 ? [paint('bold', label), ...lines].join('\n') : []
  })
  const problems = checks.filter(({ level }) => level === 'problem').length
  return [...sections, problems > 0 ? `${plural(problems, 'problem')}.` : 'No problems.'].join('\n\n')
}

function checkLines({ level, message, fix }: Check): string[] {
  const first = `  ${paint(COLOURS[level], level.padEnd(LEVEL_CELLS))}  ${printable(message)}`
  return fix
    ? [first, `  ${' '.repeat(LEVEL_CELLS)}  ${level === 'problem' ? 'Fix: ' : ''}${printable(runnable(fix))}`]
    : [first]
}
