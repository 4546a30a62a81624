import { claim, syncMode } from '@agent-sync/core'
import { MINUTE } from '../../world.ts'
import { bash, write } from '../calls.ts'
import { CART, changes, editsCart, passes, type Stage, type Steps, stops } from './situation.ts'

const begins: Steps = (s) => s.prompt('Go on')
const finishes: Steps = (s) => s.edit(CART).conclude('Done.')

const newChat = ({ likePeer }: Stage) => likePeer().does(begins).caller
const takesOver = ({ world, me, peer }: Stage) =>
  world.call(me.caller, 'agent_handoff', { fileTarget: peer.sessionId, takeOver: true })

export const SESSIONS = [
  passes("a write to one's own change", { me: editsCart, call: write(CART) }),
  stops('edited', 'a second session of the same program', { peer: editsCart, caller: newChat, call: write(CART) }),
  passes('a new chat after the last one has finished', { peer: finishes, caller: newChat, call: write(CART) }),
  stops('claimed', "a new chat under the last one's claim", {
    before: ({ world, peer }) => claim(world.sync, peer.caller, { paths: ['src'] }),
    peer: finishes,
    caller: newChat,
    call: write(CART),
  }),
  stops('discarded', "a new chat's reset over the last one's edit", {
    ...changes(CART),
    peer: (s) => s.conclude('Done.'),
    caller: newChat,
    call: bash('git reset --hard'),
  }),
  passes("a new chat's commit of the last one's edit", {
    ...changes(CART),
    peer: (s) => s.conclude('Done.'),
    caller: newChat,
    call: bash('git commit -am x'),
  }),
  passes('a new chat after the last one was closed in mid-turn', {
    peer: editsCart,
    laterMs: 15 * MINUTE,
    caller: newChat,
    call: write(CART),
  }),
  passes("a new chat after the last one's dev server has ended", {
    peer: (s) => s.edit(CART).run('npm run dev', { background: true }).conclude('Done.'),
    caller({ peer, likePeer }) {
      const chat = likePeer().does(begins)
      peer.does((s) => s.finish())
      return chat.caller
    },
    call: write(CART),
  }),
  stops('edited', 'a new chat once the last one has gone back to work', {
    peer: finishes,
    caller({ peer, likePeer }) {
      const chat = likePeer().does(begins)
      peer.does(begins)
      return chat.caller
    },
    call: write(CART),
  }),
  stops('unsure', 'a new chat that starts what the last one left running', {
    peer: (s) => s.run('nohup python train.py &').conclude('Started.'),
    laterMs: 90 * MINUTE,
    caller: newChat,
    call: bash('python train.py'),
  }),
  stops('edited', 'a new chat of another program', {
    peer: finishes,
    caller: ({ likeMe }) => likeMe().does(begins).caller,
    call: write(CART),
  }),

  stops('edited', "a write after a peer's sub-agent's", {
    after: ({ peer, likePeer }) => likePeer({ parent: peer }).does(begins).does(editsCart),
    call: write(CART),
  }),
  stops('edited', "a sub-agent's write after a peer's", {
    peer: editsCart,
    caller: ({ me, likeMe }) => likeMe({ parent: me }).does(begins).caller,
    call: write(CART),
  }),
  passes("a write after one's own sub-agent's", {
    after: ({ me, likeMe }) => likeMe({ parent: me }).does(begins).does(editsCart),
    call: write(CART),
  }),
  passes("a sub-agent's write after its sibling's", {
    after: ({ peer, likePeer }) => likePeer({ parent: peer }).does(begins).does(editsCart),
    caller: ({ peer, likePeer }) => likePeer({ parent: peer }).does(begins).caller,
    call: write(CART),
  }),

  passes("a fork's write to what it was forked with", {
    peer: editsCart,
    caller: ({ peer, likePeer }) => likePeer({ forkOf: peer }).does(begins).caller,
    call: write(CART),
  }),
  passes("a write to one's own change after being forked", {
    me: editsCart,
    after: ({ me, likeMe }) => likeMe({ forkOf: me }).does(begins),
    call: write(CART),
  }),
  passes("a write after a peer's fork has copied an old edit", {
    peer: finishes,
    laterMs: 40 * MINUTE,
    after: ({ peer, likePeer }) => likePeer({ forkOf: peer }).does(begins),
    call: write(CART),
  }),
  passes("a fork's write to a change that was read before the fork", {
    peer: editsCart,
    me: (s) => s.read(CART),
    caller: ({ me, likeMe }) => likeMe({ forkOf: me }).does(begins).caller,
    call: write(CART),
  }),
  stops('edited', "a fork's write to what its origin changed afterwards", {
    caller({ peer, likePeer }) {
      const fork = likePeer({ forkOf: peer }).does(begins)
      peer.does(editsCart)
      return fork.caller
    },
    call: write(CART),
  }),
  stops('edited', "a write after one's own fork's", {
    after: ({ me, likeMe }) => likeMe({ forkOf: me }).does(begins).does(editsCart),
    call: write(CART),
  }),

  passes('a write after taking the peer over', { peer: editsCart, after: takesOver, call: write(CART) }),
  stops('edited', 'a write after the peer that was taken over has carried on', {
    before: takesOver,
    peer: editsCart,
    call: write(CART),
  }),
  stops('running', 'a command that the peer which was taken over still runs', {
    peer: (s) => s.start('make all'),
    after: takesOver,
    call: bash('make all'),
  }),

  passes('a session in mode `write`', {
    peer: editsCart,
    after: ({ world, me }) => syncMode(world.sync, me.caller, { mode: 'write' }),
    call: write(CART),
  }),
  stops('edited', 'a session in mode `read`', {
    before: ({ world, me }) => syncMode(world.sync, me.caller, { mode: 'read' }),
    peer: editsCart,
    call: write(CART),
  }),
  passes('a session in mode `read` that has read the change', {
    before: ({ world, me }) => syncMode(world.sync, me.caller, { mode: 'read' }),
    peer: editsCart,
    me: (s) => s.read(CART),
    call: write(CART),
  }),
  passes('a write after a peer in mode `off`', {
    before: ({ world, peer }) => syncMode(world.sync, peer.caller, { mode: 'off' }),
    peer: editsCart,
    call: write(CART),
  }),
  stops('edited', 'a session that hears only from another program', {
    peer: editsCart,
    after: ({ world, me }) => syncMode(world.sync, me.caller, { participants: ['dsh'] }),
    call: write(CART),
  }),
]
