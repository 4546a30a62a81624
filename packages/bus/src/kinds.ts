import { KINDS } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'

/**
 * - `work`: it moves the time at which its session was last active.
 * - `action`: only a session at work begins one. An abandoned session can still end a turn.
 * - `listed`: a search without words lists it.
 * - `key`: a `keyOnly` search finds it.
 * - `news`: a digest may tell of it.
 * - `drawn`: the timeline may show it.
 * - `telling`: it may repeat what the person has just asked, so it is held with that prompt.
 * - `placed`: it can happen in another project than its session's.
 */
type Trait = 'work' | 'action' | 'listed' | 'key' | 'news' | 'drawn' | 'telling' | 'placed'

const TRAITS: Record<Kind, Trait[]> = {
  session: [],
  prompt: ['work', 'action', 'listed', 'key', 'news', 'drawn', 'telling'],
  answer: ['work', 'action', 'listed', 'key', 'news', 'drawn', 'telling'],
  summary: ['work', 'telling'],
  command: ['work', 'action', 'listed', 'key', 'news', 'drawn', 'placed'],
  edit: ['work', 'action', 'listed', 'key', 'news', 'drawn', 'placed'],
  change: ['work', 'news', 'placed'],
  checkout: ['work', 'news', 'placed'],
  read: ['work', 'action', 'listed'],
  tool: ['work', 'action', 'listed', 'telling'],
  plan: ['work', 'listed', 'telling'],
  turn: ['work', 'news', 'drawn'],
  usage: [],
  note: ['work', 'action', 'listed', 'key', 'news', 'drawn', 'placed'],
  claim: ['work', 'action', 'listed', 'key', 'news', 'placed'],
  heartbeat: [],
}

export function countsAs(trait: Trait, kind: Kind): boolean {
  return TRAITS[kind].includes(trait)
}

export function kindsThatAre(trait: Trait): Kind[] {
  return KINDS.filter((kind) => countsAs(trait, kind))
}
