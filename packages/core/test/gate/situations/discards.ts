import { join } from 'node:path'
import { HOUR, MINUTE, SECOND } from '../../world.ts'
import { ask, bash, write } from '../calls.ts'
import { CART, changes, commitAll, passes, type Stage, stops } from './situation.ts'

const hits = (command: string, path = CART) =>
  stops('discarded', `\`${command}\` after a peer wrote ${path}`, { ...changes(path), call: bash(command) })
const spares = (command: string, path = CART) =>
  passes(`\`${command}\` after a peer wrote ${path}`, { ...changes(path), call: bash(command) })

/** The peer changes a file of the submodule `lib`. */
function changesSubmodule({ world, peer }: Stage): void {
  const library = world.addProject('library')
  world.writeFile(join(library, 'tax.ts'), 'old')
  commitAll(world, library)
  world.git(world.project, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library, 'lib')
  commitAll(world)
  world.advance(2 * SECOND)
  world.writeFile('lib/tax.ts', 'new')
  peer.does((s) => s.edit('lib/tax.ts'))
}

const reset = bash('git reset --hard')

export const DISCARDS = [
  hits('git checkout src'),
  hits('cd docs && git restore :/src'),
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
  stops('discarded', 'a reset 40 minutes later', { ...changes(CART), laterMs: 40 * MINUTE, call: reset }),
  stops('discarded', 'a reset five days later, of a file that the person has saved since', {
    ...changes(CART),
    async after({ world }) {
      await world.catchUp()
      world.advance(5 * 24 * HOUR)
      world.writeFile(CART, 'new, and more')
    },
    call: reset,
  }),
  stops('discarded', 'a reset of an edit that was a year old when it was indexed', {
    ...changes(CART),
    laterMs: 365 * 24 * HOUR,
    after: ({ world }) => world.catchUp(),
    call: reset,
  }),
  passes("a restore of one's own change to a file that the peer has committed", {
    ...changes(CART),
    after({ world, me }) {
      commitAll(world)
      world.advance(5 * SECOND)
      world.writeFile(CART, 'mine')
      me.does((s) => s.edit(CART))
    },
    call: bash(`git restore ${CART}`),
  }),
  stops('discarded', "the forced removal of a peer's worktree", {
    folders: (world) => ({ peer: world.addWorktree('tax') }),
    before: ({ world, peer }) => world.writeFile(join(peer.caller.cwd, CART), 'new'),
    peer: (s) => s.edit(CART),
    call: bash('git worktree remove --force ../../worktrees/tax'),
  }),
  passes("a reset around a peer's edit in a submodule", { before: changesSubmodule, call: reset }),
  stops('discarded', 'a reset that recurses into it', {
    before: changesSubmodule,
    call: bash('git reset --hard --recurse-submodules'),
  }),
  stops('discarded', 'a reset that recurses by a setting', {
    before: changesSubmodule,
    after: ({ world }) => world.git(world.project, 'config', 'submodule.recurse', 'true'),
    call: reset,
  }),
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
