// The package as a DSH plugin: it delivers the preset, and its row in the profile makes DSH load the card.
import { fileURLToPath } from 'node:url'
import { offerPreset, shareSettings, type Context } from './host/index.ts'
import type { WrittenSettings } from './settings.ts'

export { SettingsSchema as Config } from './settings.ts'
export const name = 'delegate-coder'

export function apply(ctx: Context, settings: WrittenSettings): void {
  shareSettings(ctx, settings)
  offerPreset(ctx, fileURLToPath(new URL('preset', import.meta.url)))
}
