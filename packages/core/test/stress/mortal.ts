// Work that is done in a process which may be killed at any moment.
import { setTimeout } from 'node:timers/promises'
import { ACTOR, actionsOf, kill, startProcess } from './actor.ts'
import type { Actions } from './actor-process.ts'
import { report, scaled } from './scale.ts'

/** A kill just before the Nth lasting write, or after a time. */
export type Death = { atWrite: number } | { afterMs: number }

/** A process that starts again after each kill. */
export function createMortal(home: string) {
  let child = startProcess(ACTOR, [home])
  let kills = 0

  return {
    kills: () => kills,
    stop: () => kill(child),

    /** False if the process was killed before `work` was done. Any other failure is thrown. */
    async survives(work: (actor: Actions) => Promise<unknown>, death?: Death): Promise<boolean> {
      if (child.signalCode) child = startProcess(ACTOR, [home])
      const actor = actionsOf(child)
      await actor.dieAtWrite(death && 'atWrite' in death ? death.atWrite : -1)
      const killing = death && 'afterMs' in death ? setTimeout(death.afterMs).then(() => kill(child)) : undefined
      try {
        await work(actor)
        return true
      } catch (error) {
        if (child.signalCode !== 'SIGKILL') throw error
        kills++
        return false
      } finally {
        await killing
      }
    },
  }
}

/** One time in three, a death of either kind. */
export function randomDeath(random: (bound: number) => number): Death | undefined {
  if (random(3) > 0) return undefined
  return random(3) > 0 ? { atWrite: 1 + random(12) } : { afterMs: random(60) }
}

/** Kills a trial one write later each time, until it survives. A quick run tries only some of the moments. */
export async function atEachWrite(trial: (death: Death) => Promise<boolean>): Promise<void> {
  let atWrite = 1
  while (!(await trial({ atWrite }))) atWrite += scaled(8, 1)
  if (atWrite === 1) throw new Error('The trial wrote nothing, so it was never killed')
  report(`killed at each of ${atWrite - 1} writes`)
}
