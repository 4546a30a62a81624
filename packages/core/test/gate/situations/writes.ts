import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { MINUTE, SECOND, type World } from '../../world.ts'
import { ask, bash, powershell, write } from '../calls.ts'
import { CART, editsCart, passes, type Steps, stops } from './situation.ts'

const afterLooking = (command: string) =>
  passes(`a write after \`${command}\``, { peer: editsCart, me: (s) => s.run(command), call: write(CART) })
const afterMissing = (command: string) =>
  stops('edited', `a write after only \`${command}\``, {
    peer: editsCart,
    me: (s) => s.run(command),
    call: write(CART),
  })
const shellWrite = (command: string) => stops('edited', `\`${command}\``, { peer: editsCart, call: bash(command) })
const harmless = (command: string) =>
  passes(`\`${command}\` beside a peer's edit`, { peer: editsCart, call: bash(command) })

const runs =
  (command: string, exitCode = 0): Steps =>
  (session) =>
    session.run(command, { exitCode })

function link(world: World): string {
  const path = join(world.home, 'shortcut')
  symlinkSync(world.project, path, 'junction')
  return path
}

const onWindows = (me: string) => () => ({ peer: 'C:\\Work\\Shop', me })

export const WRITES = [
  stops('edited', 'a write to a file that a peer has changed', { peer: editsCart, call: write(CART) }),
  stops('edited', 'it 29 minutes later', { peer: editsCart, laterMs: 29 * MINUTE, call: write(CART) }),
  passes('it 31 minutes later', { peer: editsCart, laterMs: 31 * MINUTE, call: write(CART) }),
  stops('edited', 'a patch of which one file is disputed', { peer: editsCart, call: write('src/a.ts', CART) }),
  stops('edited', 'a write to a file with a Chinese name', {
    peer: (s) => s.edit('文档/设计 说明.md'),
    call: bash('echo x > "文档/设计 说明.md"'),
  }),
  passes('a write to the file beside it', { peer: editsCart, call: write('src/cart.test.ts') }),
  passes('a write to a file that a peer has only read', { peer: (s) => s.read(CART), call: write(CART) }),
  passes("a write after a peer's edit failed", { peer: (s) => s.edit(CART, { fails: true }), call: write(CART) }),
  passes("a write after a peer's edit was denied", { peer: (s) => s.edit(CART, { denied: true }), call: write(CART) }),

  stops('editing', 'a write for which a peer has just passed the gate', {
    after: ({ world, peer }) => ask(world, peer.caller, write(CART)),
    call: write(CART),
  }),
  passes('it when that write has not come within a minute', {
    before: ({ world, peer }) => ask(world, peer.caller, write(CART)),
    laterMs: 61 * SECOND,
    call: write(CART),
  }),
  passes('a write for which a peer was stopped', {
    me: editsCart,
    after: ({ world, peer }) => ask(world, peer.caller, write(CART)),
    call: write(CART),
  }),

  passes('a write after reading the change', { peer: editsCart, me: (s) => s.read(CART), call: write(CART) }),
  afterLooking(`sed -n '1,80p' ${CART}`),
  afterLooking('cd src && head -50 cart.ts'),
  afterLooking(`rg -n total ${CART}`),
  afterLooking(`git diff -- ${CART}`),
  afterLooking('cat src/*.ts'),
  afterMissing('rg -n total src'),
  afterMissing(`git show HEAD:${CART}`),
  stops('edited', 'a write after a read that came before the change', {
    before: ({ me }) => me.does((s) => s.read(CART)),
    peer: editsCart,
    call: write(CART),
  }),
  stops('edited', 'a write after the peer changed the file once more', {
    peer: editsCart,
    me: (s) => s.read(CART),
    after: ({ peer }) => peer.does(editsCart),
    call: write(CART),
  }),
  stops('edited', 'a write after an edit that failed on the changed text', {
    peer: editsCart,
    me: (s) => s.edit(CART, { fails: true }),
    call: write(CART),
  }),

  shellWrite(`cat > ${CART} <<'EOF'\nexport {}\nEOF`),
  shellWrite(`echo x | tee -a ${CART}`),
  shellWrite("cd src && sed -i 's/a/b/' *.ts"),
  shellWrite(`mv ${CART} src/basket.ts`),
  shellWrite('cp ../old/cart.ts src/'),
  shellWrite('rm -rf src'),
  harmless(`cp ${CART} src/basket.ts`),
  harmless(`echo "write to > ${CART}"`),
  harmless(`npx prettier --check ${CART}`),
  harmless(`git add ${CART} && git commit -m 'Fix the cart'`),
  harmless('rm -f src/*.orig'),
  harmless('mkdir -p src/lib && touch src/lib/index.ts'),
  stops('edited', "a write after a peer's `sed -i`", { peer: runs(`sed -i s/a/b/ ${CART}`), call: write(CART) }),
  stops('edited', 'a write to a file that a peer has moved away', { peer: runs(`mv ${CART} b.ts`), call: write(CART) }),
  passes("a write after a peer's `sed -i` failed", { peer: runs(`sed -i s/a ${CART}`, 1), call: write(CART) }),
  passes('output to the log that a peer has used', { peer: runs('make > build.log'), call: bash('tsc > build.log') }),
  passes('a clean build after a clean build', { peer: runs('rm -rf dist && tsc'), call: bash('rm -rf dist && tsup') }),

  stops('edited', 'a write from a subfolder', {
    folders: ({ project }) => ({ me: join(project, 'src') }),
    peer: editsCart,
    call: write('cart.ts'),
  }),
  stops('edited', 'a write through a symlinked folder', {
    folders: (world) => ({ me: link(world) }),
    peer: editsCart,
    call: write(CART),
  }),
  passes('a write after reading through a symlinked folder', {
    peer: editsCart,
    after: ({ world, me }) => me.does((s) => s.read(join(link(world), CART))),
    call: write(CART),
  }),
  stops('edited', 'a write to a file that a chat in another folder has changed', {
    folders: (world) => ({ peer: world.addProject('scratch', { git: false }) }),
    peer: (s) => s.edit(`../shop/${CART}`),
    call: write(CART),
  }),
  passes("a write to another worktree's copy", {
    folders: (world) => ({ peer: world.addWorktree('tax') }),
    peer: editsCart,
    call: write(CART),
  }),
  stops('edited', "a write into the peer's own worktree", {
    folders: (world) => ({ peer: world.addWorktree('tax') }),
    peer: editsCart,
    call: write(`../../worktrees/tax/${CART}`),
  }),
  passes('a write to the same name in another project', {
    folders: (world) => ({ peer: world.addProject('blog') }),
    peer: editsCart,
    call: write(CART),
  }),

  stops('edited', 'a Windows path in other letter case', {
    folders: onWindows('c:/work/shop'),
    peer: editsCart,
    call: write('SRC\\Cart.ts'),
  }),
  stops('edited', 'a Windows long path', {
    folders: onWindows('\\\\?\\C:\\Work\\Shop'),
    peer: editsCart,
    call: powershell('Set-Content -Path .\\src\\cart.ts -Value x'),
  }),
  stops('edited', 'a Git Bash path', {
    folders: onWindows('C:\\Work\\Shop'),
    peer: editsCart,
    call: bash('rm /c/work/shop/src/cart.ts'),
  }),
  passes('a write after reading another Windows spelling', {
    folders: onWindows('c:\\work\\shop'),
    peer: editsCart,
    me: (s) => s.read('SRC\\CART.TS'),
    call: write(CART),
  }),
  passes('the same path on another drive', {
    folders: onWindows('D:\\Work\\Shop'),
    peer: editsCart,
    call: write(CART),
  }),
]
