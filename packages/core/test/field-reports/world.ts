import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import type { Envelope } from '@agent-sync/contract'
import { catchUp } from '@agent-sync/core'
import { createWorld, type World } from '../world.ts'
import { EVERY_PROGRAM, openAt, stored } from './programs.ts'

export async function worldOfEveryProgram(): Promise<World> {
  const world = await createWorld()
  await world.restart(EVERY_PROGRAM)
  return world
}

/** What one undisturbed process makes of the files as they are now. */
export async function cleanRun({ home }: { home: string }): Promise<Envelope[]> {
  const sync = await openAt(home, mkdtempSync(join(home, 'clean-')))
  try {
    await catchUp(sync)
    return stored(sync)
  } finally {
    sync.close()
  }
}
