// Ingests, queries, notes and claims until it is killed. A line in the log says that a write was acknowledged.
import { appendFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { catchUp, catchUpQuickly, claim, note, search, status, takeDigest } from '@agent-sync/core'
import { openAt } from '../field-reports/programs.ts'
import { createRandom } from './random.ts'

const [home, cwd, log, participant, seed] = process.argv.slice(2) as [string, string, string, string, string]
const random = createRandom(Number(seed))
const caller = { participant, sessionId: participant, cwd }

process.on('disconnect', () => process.exit())
process.send!('starting')
const sync = await openAt(home)

function writeNote(round: number): void {
  const text = `note ${seed} ${round}`
  note(sync, caller, { text })
  appendFileSync(log, `${text}\n`)
}

/** All workers reach for the same file at about the same time. */
function reachForFile(): void {
  const [path] = claim(sync, caller, { paths: [`claimed/${Math.floor(Date.now() / 200)}`] }).claimed
  if (path) appendFileSync(log, `claim ${participant} ${path}\n`)
}

const steps: ((round: number) => unknown)[] = [
  () => catchUp(sync, { deadline: Date.now() + 500 }),
  () => catchUpQuickly(sync, { deadline: Date.now() + random(100) }),
  () => search(sync, caller, { query: '修复' }),
  () => status(sync, caller, { limit: 5 }),
  () => takeDigest(sync, caller),
  writeNote,
  reachForFile,
]

for (let round = 0; ; round++) {
  await steps[random(steps.length)]!(round)
  await setTimeout(random(10))
}
