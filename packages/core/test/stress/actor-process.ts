// A process that does what it is sent, under limits that a test cannot put on its own.
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, messageOf } from '@agent-sync/contract'
import { catchUp, note, search, type Sync } from '@agent-sync/core'
import { openAt, stored } from '../field-reports/programs.ts'

const NOBODY = 65_534
const home = process.argv[2]!
const user = { participant: 'user', cwd: home }
let sync: Sync | undefined

const connection = async () => (sync ??= await openAt(home))

const actions = {
  catchUp: async () => catchUp(await connection()),
  note: async (text: string) => note(await connection(), user, { text }),
  stored: async () => stored(await connection()),
  checkIntegrity: async () => (await connection()).bus.checkIntegrity(),
  peakBytes: async () => process.resourceUsage().maxRSS * 1024,

  async search(query: string) {
    const { hits } = await search(await connection(), user, { query, all: true, limit: 10_000 })
    return hits.map(({ text }) => text)
  },

  /** Mode bits do not bind root. */
  async giveUpRoot() {
    if (process.getuid?.() === 0) process.setuid?.(NOBODY)
  },

  async takeSpace(folder: string, bytes: number) {
    appendFileSync(join(folder, 'ballast'), Buffer.alloc(bytes))
  },

  async freeSpace(folder: string) {
    rmSync(join(folder, 'ballast'))
  },
}

export type Actions = typeof actions

process.on('message', ([name, ...values]: [keyof Actions, ...never[]]) => {
  const action: (...values: never[]) => Promise<unknown> = actions[name]
  action(...values).then(
    (result) => process.send!({ result }),
    (error: unknown) => process.send!({ error: { code: codeOf(error), message: messageOf(error) } }),
  )
})
