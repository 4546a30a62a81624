import { join } from 'node:path'
import { MINUTE, type World } from '../../world.ts'
import { ask, bash, write } from '../calls.ts'
import { CART, passes, type Stage, stops, type Story } from './situation.ts'

function commitAll(world: World): void {
  world.git(world.project, 'add', '.')
  world.git(world.project, 'commit', '--quiet', '--message=Work')
}

/** The repository has `CART` and ignores `.env`. The peer then writes this file, on the disk too. */
function changes(path: string): Pick<Story, 'before'> {
  return {
    before({ world, peer }: Stage) {
      world.writeFile(CART, 'old')
      world.writeFile('.gitignore', '.env')
      commitAll(world)
      world.writeFile(path, 'new')
      peer.does((s) => s.edit(path))
    },
  }
}

const hits = (command: string, path = CART) =>
  stops('discarded', `\`${command}\` after a peer wrote ${path}`, { ...changes(path), call: bash(command) })
const spares = (command: string, path = CART) =>
  passes(`\`${command}\` after a peer wrote ${path}`, { ...changes(path), call: bash(command) })

export const DISCARDS = [
  hits('git reset --hard'),
  hits('git checkout .'),
  hits(`git restore ${CART}`),
  hits('git stash && npm test; git stash pop'),
  hits('cd docs && git reset --hard origin/main'),
  hits('git clean -fd', 'src/tax.ts'),
  hits('git stash -u', 'src/tax.ts'),
  hits('git clean -fdx', '.env'),
  stops('discarded', 'a stash where git spells the file in another case and composition, as on macOS', {
    before({ world, peer }) {
      world.writeFile('Cafe\u0301.ts', 'new')
      peer.does((s) => s.edit('caf\u00e9.ts'))
    },
    call: bash('git stash -u'),
  }),
  spares('git restore docs package.json'),
  spares('git restore --staged . && git reset HEAD~1'),
  spares('git checkout -b tax'),
  spares('git clean -fd'),
  spares('git clean -nd', 'src/tax.ts'),
  spares('git stash', 'src/tax.ts'),
  spares('git clean -fd', '.env'),
  stops('discarded', 'a reset after reading the change', {
    ...changes(CART),
    me: (s) => s.read(CART),
    call: bash('git reset --hard'),
  }),
  stops('discarded', 'a reset after a stop for writing the same file', {
    ...changes(CART),
    after: ({ world, me }) => ask(world, me.caller, write(CART)),
    call: bash('git reset --hard'),
  }),
  passes("a reset when the peer's edits are committed", {
    ...changes(CART),
    after: ({ world }) => commitAll(world),
    call: bash('git reset --hard'),
  }),
  passes('a reset 31 minutes later', { ...changes(CART), laterMs: 31 * MINUTE, call: bash('git reset --hard') }),
  passes('a reset in another worktree', {
    folders: (world) => ({ me: world.addWorktree('tax') }),
    ...changes(CART),
    call: bash('git reset --hard'),
  }),
  passes("a reset around a peer's nested worktree", {
    folders(world) {
      const nested = join(world.project, '.worktrees', 'tax')
      world.git(world.project, 'commit', '--quiet', '--allow-empty', '--message=Start')
      world.git(world.project, 'worktree', 'add', '--quiet', '--detach', nested)
      world.writeFile(join(nested, CART), 'new')
      return { peer: nested }
    },
    peer: (s) => s.edit(CART),
    call: bash('git reset --hard && git clean -fd'),
  }),
]
