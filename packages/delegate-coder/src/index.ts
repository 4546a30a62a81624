// plugin.mjs, the package as a DSH plugin: it delivers the preset and answers the card. DSH loads the card because of this row.
import { cardEndpoints } from './card-server.ts'
import { dataFolder, offerPreset, openModels, servePage, shareRow, type Context } from './host/index.ts'
import { openStore } from './store.ts'

export const name = 'delegate-coder'

/** The row is not checked here: a mistake in it would stop DSH. The tools name it instead. */
export function apply(ctx: Context, config: unknown): void {
  const store = openStore(dataFolder(ctx))
  store.removeExpired().catch((error: unknown) => console.error(`${name}:`, error))
  shareRow(ctx, config)
  offerPreset(ctx, import.meta.dirname)
  servePage(ctx, (sessions) => cardEndpoints(store, sessions, openModels(ctx)))
}
