import { claim, release, syncMode } from '@agent-sync/core'
import type { Targets } from '@agent-sync/core/internal'
import { MINUTE } from '../../world.ts'
import { bash, write } from '../calls.ts'
import { CART, passes, type Stage, stops } from './situation.ts'

const claims =
  (targets: Targets) =>
  ({ world, peer }: Stage) =>
    claim(world.sync, peer.caller, targets)

const cart = claims({ paths: [CART] })
const folder = claims({ paths: ['src'] })
const glob = claims({ paths: ['src/**/*.{css,scss}'] })
const migration = claims({ command: 'npm run migrate' })

export const CLAIMS = [
  stops('claimed', 'a write under a glob with brackets in it', {
    before: claims({ paths: ['*/[...slug]*'] }),
    call: write('pages/[...slug].tsx'),
  }),
  passes('a write that those brackets would match as a class', {
    before: claims({ paths: ['*/[...slug]*'] }),
    call: write('pages/shop.tsx'),
  }),
  stops('claimed', 'a write to a claimed name in its other composition', {
    before: claims({ paths: ['cafe\u0301.ts'] }),
    call: write('caf\u00e9.ts'),
  }),
  stops('claimed', 'a formatter under a claim', { before: folder, call: bash(`npx prettier --write ${CART}`) }),
  stops('claimed', 'a session that hears only from another program', {
    before: folder,
    after: ({ world, me }) => syncMode(world.sync, me.caller, { participants: ['dsh'] }),
    call: write(CART),
  }),
  stops('claimed', 'a write to a claimed file', { before: cart, call: write(CART) }),
  stops('claimed', 'it after reading the file', { before: cart, me: (s) => s.read(CART), call: write(CART) }),
  stops('claimed', 'a new file in a claimed folder', { before: folder, call: bash('echo x > src/lib/new.ts') }),
  stops('claimed', 'the removal of the folder above a claimed file', { before: cart, call: bash('rm -r src') }),
  stops('claimed', 'a write under a claimed glob', { before: glob, call: write('src/ui/cart.scss') }),
  stops('claimed', 'a restore of a claimed file', { before: folder, call: bash(`git restore ${CART}`) }),
  stops('claimed', 'a claimed command', { before: migration, call: bash('time npm run migrate 2>&1 | tail') }),
  stops('claimed', 'a write in the last minute of a claim', { before: cart, laterMs: 29 * MINUTE, call: write(CART) }),
  stops('claimed', "a write under the person's claim", {
    before: ({ world }) => claim(world.sync, world.user, { paths: ['src'] }),
    call: write(CART),
  }),
  passes('a write beside a claimed folder', { before: folder, call: write('src-old/cart.ts') }),
  passes('a write beside a claimed glob', { before: glob, call: write(CART) }),
  passes('reading and testing what is claimed', { before: folder, call: bash(`cat ${CART} && npx vitest run src`) }),
  passes('a command other than the claimed one', { before: migration, call: bash('npm run migrate:status') }),
  passes('a write after the claim has expired', { before: cart, laterMs: 30 * MINUTE, call: write(CART) }),
  passes('a write after the claim was released', {
    before: cart,
    after: ({ world, peer }) => release(world.sync, peer.caller, {}),
    call: write(CART),
  }),
  passes('a write after taking the claim with force', {
    before: cart,
    after: ({ world, me }) => claim(world.sync, me.caller, { paths: [CART], force: true }),
    call: write(CART),
  }),
  passes("a sub-agent's write under its parent's claim", {
    before: cart,
    caller: ({ peer, likePeer }) => likePeer({ parent: peer }).does((s) => s.prompt('Fix it')).caller,
    call: write(CART),
  }),
  passes('a write under a claim that the same program made without naming its session', {
    after: ({ world, me }) => claim(world.sync, { ...me.caller, sessionId: undefined }, { paths: [CART] }),
    call: write(CART),
  }),
  passes("a write to another worktree's copy of a claimed file", {
    folders: (world) => ({ me: world.addWorktree('tax') }),
    before: folder,
    call: write(CART),
  }),
]
