import type { Caller } from '@agent-sync/core'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { type Agent, SECOND, type World } from '../../world.ts'
import type { Call } from '../calls.ts'

export type Steps = (session: SessionBuilder) => unknown
export type NewAgent = (options?: { cwd?: string; parent?: Agent; forkOf?: Agent }) => Agent

/** Two sessions of different programs, each in the middle of a turn. */
export interface Stage {
  world: World
  peer: Agent
  me: Agent
  /** Another session of the peer's program. */
  likePeer: NewAgent
  /** Another session of the caller's program. */
  likeMe: NewAgent
}

/** What happens, in the order of these keys. */
export interface Story {
  /** False for a folder without git. */
  git?: false
  /** The folders that the two sessions start in, when they are not the project's. */
  folders?: (world: World) => { peer?: string; me?: string }
  before?: (stage: Stage) => unknown
  peer?: Steps
  laterMs?: number
  me?: Steps
  after?: (stage: Stage) => unknown
  /** Somebody other than `me` makes the call. */
  caller?: (stage: Stage) => Caller
  call: Call
}

/** What a stop's message says, by its reason. */
export const REASONS = {
  edited: / changed .* ago(?!, and that is not committed)/,
  editing: / began to change /,
  claimed: / claimed .*, for another /,
  running: / is running `/,
  unsure: / may still be running `.*: started at .*, outcome unknown/,
  repeated: / finished `.*: (exit code \w+|it \w+) after /,
  discarded: /would discard[^]*, and that is not committed/,
  staged: /would stage or commit[^]*, and that is not committed/,
  switched: /would switch branch[^]*, and that is not committed/,
  inUse: / running `.*`, which uses /,
  during: / made a call during which /,
}

export interface Situation extends Story {
  title: string
  /** Absent when the call must pass. */
  reason?: keyof typeof REASONS
}

export function stops(reason: keyof typeof REASONS, title: string, story: Story): Situation {
  return { title: `stops ${title}`, reason, ...story }
}

export function passes(title: string, story: Story): Situation {
  return { title: `passes ${title}`, ...story }
}

export const CART = 'src/cart.ts'
export const editsCart: Steps = (session) => session.edit(CART)

export function commitAll(world: World, cwd = world.project): void {
  world.git(cwd, 'add', '.')
  world.git(cwd, 'commit', '--quiet', '--message=Work')
}

/** The repository has `CART`, a branch `other`, and ignores `.env`. The peer then writes this file, on the disk too. */
export function changes(path: string): Required<Pick<Story, 'before'>> {
  return {
    before({ world, peer }: Stage) {
      world.writeFile(CART, 'old')
      world.writeFile('.gitignore', '.env')
      commitAll(world)
      world.git(world.project, 'branch', 'other')
      world.advance(2 * SECOND)
      world.writeFile(path, 'new')
      peer.does((s) => s.edit(path))
    },
  }
}
