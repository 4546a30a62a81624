import { appendFileSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { catchUp, openSync, removePath, type Sync } from '@agent-sync/core'
import { PARTICIPANTS } from '@agent-sync/participants'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { paint, print } from '../terminal/output.ts'

export interface Stage {
  sync: Sync
  project: string
  /** Appends to each session's file what it has done since, and lets agent-sync read it. */
  save: (...sessions: SessionBuilder[]) => Promise<void>
}

/** A scratch home with one project. Nothing outside it is read or written, and it is gone afterwards. */
export async function onStage(play: (stage: Stage) => Promise<void>): Promise<void> {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'agent-sync-demo-')))
  let sync: Sync | undefined
  try {
    const project = join(home, 'backtest')
    mkdirSync(project)
    const opened = (sync = await openSync({ ...PARTICIPANTS, machine: { home, env: {} } }))
    async function save(...sessions: SessionBuilder[]): Promise<void> {
      for (const session of sessions) {
        const path = join(home, session.path)
        mkdirSync(dirname(path), { recursive: true })
        appendFileSync(path, session.take())
      }
      await catchUp(opened)
    }
    await play({ sync, project, save })
  } finally {
    sync?.close()
    removePath(home)
  }
}

export function scene(caption: string, command: string | undefined, output: string): void {
  const prompt = command ? [paint('dim', `$ ${command}`)] : []
  print([paint('bold', `# ${caption}`), ...prompt, output, ''].join('\n'))
}
