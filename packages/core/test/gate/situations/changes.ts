import { join } from 'node:path'
import { record } from '@agent-sync/core'
import { bash, rewrite, write } from '../calls.ts'
import { CART, changes, passes, type Stage, type Steps, stops } from './situation.ts'

/** What a look stores of a script's write. */
const seen =
  (fields: { certain: boolean; call?: string }) =>
  ({ world, peer }: Stage) => {
    const change = { path: join(world.project, CART), added: 1, removed: 1, ...fields }
    record(world.sync, peer.caller, [{ kind: 'change', key: 'change', ts: world.now(), ...change }])
  }

const reads =
  (first: number, last: number) =>
  ({ world, me }: Stage) => {
    const call = { key: 'read', ts: world.now(), paths: [join(world.project, CART)] }
    record(world.sync, me.caller, [{ ...call, kind: 'read', status: 'done', lines: [first, last] }])
  }

const LINES = Array.from({ length: 100 }, (_, n) => `line ${n + 1}`).join('\n')
const editsLine90 = ({ world, peer }: Stage) => {
  world.writeFile(CART, LINES.replace('line 90', 'ninety'))
  peer.does((s) => s.edit(CART, { before: 'line 90', after: 'ninety' }))
}
const appends: Steps = (s) => s.run('echo one >> README.md')

export const CHANGES = [
  stops('edited', "a write after a peer's script changed the file", {
    after: seen({ certain: true, call: 'script' }),
    call: write(CART),
  }),
  stops('during', "a write to a file that changed during a peer's call", {
    after: seen({ certain: false, call: 'script' }),
    call: write(CART),
  }),
  stops('discarded', "a reset after a peer's script changed a file", {
    before: (stage) => changes('README.md').before(stage),
    after: (stage) => [stage.world.writeFile(CART, 'new'), seen({ certain: true, call: 'script' })(stage)],
    call: bash('git restore src'),
  }),
  passes('a write after a change with no author', { after: seen({ certain: false }), call: write(CART) }),
  stops('edited', 'a formatter that names a changed file', {
    peer: (s) => s.edit(CART),
    call: bash(`npx prettier --write ${CART}`),
  }),

  stops('edited', 'a rewrite after a read of other lines', {
    before: editsLine90,
    after: reads(1, 5),
    call: rewrite(CART),
  }),
  stops('edited', 'the same after `head`', {
    before: editsLine90,
    me: (s) => s.run(`head -5 ${CART}`),
    call: bash(`echo new > ${CART}`),
  }),
  passes('a rewrite after a read of the changed lines', {
    before: editsLine90,
    after: reads(85, 95),
    call: rewrite(CART),
  }),
  passes('an edit in place after a read of other lines', {
    before: editsLine90,
    after: reads(1, 5),
    call: write(CART),
  }),
  passes('an append after an append', { peer: appends, call: bash('echo two >> README.md') }),
  stops('edited', 'another edit after an append', { peer: appends, call: bash('sed -i s/a/b/ README.md') }),
]
