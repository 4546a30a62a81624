import { claim } from '@agent-sync/core'
import { HOUR, MINUTE } from '../../world.ts'
import { bash } from '../calls.ts'
import { CART, changes, commitAll, passes, type Stage, stops } from './situation.ts'

const edited = changes(CART)
const claims =
  (path: string) =>
  ({ world, peer }: Stage) =>
    claim(world.sync, peer.caller, { paths: [path], minutes: 120 })

export const CHECKOUT = [
  ...['git add -A && git commit -m x', 'git commit -am x', 'git add src'].map((command) =>
    stops('staged', `\`${command}\` over a peer's edit`, { ...edited, call: bash(command) }),
  ),
  stops('staged', "a commit of a peer's new file", {
    ...changes('cart.test.ts'),
    call: bash('git add . && git commit'),
  }),
  stops('staged', 'a commit of what the peer has staged', {
    ...edited,
    peer: (s) => s.run(`git add ${CART}`),
    call: bash('git commit -m x'),
  }),
  stops('staged', 'a commit of an old edit by a peer that is still at work', {
    ...edited,
    laterMs: 2 * HOUR,
    after: ({ peer }) => peer.does((s) => s.read('README.md')),
    call: bash('git add -A'),
  }),
  passes('a commit of an edit by a peer that has long been quiet', {
    ...edited,
    laterMs: HOUR,
    call: bash('git add -A'),
  }),
  passes("a commit of one's own file", { ...edited, call: bash('git add README.md && git commit -m x') }),
  passes("staging a peer's file by name after reading it", {
    ...edited,
    me: (s) => s.read(CART),
    call: bash(`git add ${CART}`),
  }),
  passes("a commit when the peer's edit is committed", {
    ...edited,
    after: ({ world }) => commitAll(world),
    call: bash('git add -A'),
  }),

  stops('switched', "a switch under a peer's edit", { ...edited, call: bash('git switch other') }),
  stops('switched', 'the same by `checkout`', { ...edited, call: bash('git checkout other') }),
  passes('a new branch that starts here', { ...edited, call: bash('git switch -c tax') }),

  ...['git add -A', 'git commit -am x', 'git switch other'].map((command) =>
    stops('claimed', `\`${command}\` under a claim on the project`, { before: claims('.'), call: bash(command) }),
  ),
  ...['git reset --hard', 'git checkout .', 'git restore .', 'git stash'].map((command) =>
    stops('claimed', `\`${command}\` over a 40-minute-old edit in a claimed folder`, {
      before: (stage) => [edited.before(stage), claims('src')(stage)],
      laterMs: 40 * MINUTE,
      call: bash(command),
    }),
  ),
  passes('a stash beside a claimed glob that holds nothing uncommitted', {
    before({ world }) {
      world.writeFile(CART, 'old')
      commitAll(world)
      world.writeFile(CART, 'new')
    },
    after: claims('src/*.css'),
    call: bash('git stash'),
  }),
]
