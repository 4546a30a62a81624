// The client module. DSH drops its whole page over a module that throws, or that waits for a missing service.
import type { ClientContext } from './dsh.ts'
import { openPage, showCards } from './host.ts'
import { placements } from './placements.tsx'
import { STYLES } from './styles.ts'

export const inject = ['slots']

export function apply(ctx: ClientContext): void {
  try {
    showCards(ctx, placements(openPage(ctx)), STYLES)
  } catch (error) {
    console.error('delegate-coder: the card could not be added.', error)
  }
}
