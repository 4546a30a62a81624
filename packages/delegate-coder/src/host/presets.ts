// Gets the dual-ai preset into DSH, on top of the standard one.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { installPreset, MODULE_FILE } from '../install.ts'
import type { WrittenSettings } from '../settings.ts'
import { messageOf } from '../text.ts'
import { unsupported, type Context } from './dsh.ts'

const PRESET_ID = 'dual-ai'
/** The group that holds subagent, subagent_fork, workflow, ralph and their controls. */
const DELEGATION_ROW = 'delegation'

/** Lets the preset, which is loaded from another file, read the plugin's row in the profile. */
export function shareSettings(ctx: Context, settings: WrittenSettings): void {
  ctx.provide('delegateCoderSettings', settings)
}

export function sharedSettings(ctx: Context): WrittenSettings | undefined {
  return ctx.get('delegateCoderSettings')
}

/** Does nothing in a profile without presets. A failure is printed, since a throw would stop DSH. */
export function offerPreset(root: Context, folder: string): void {
  root.inject(['agentPresets'], async (ctx) => {
    try {
      const userRoot = ctx.get('agentPresets')?.roots?.find(({ trust }) => trust === 'user')
      if (userRoot) installPreset(folder, join(userRoot.path, PRESET_ID))
      else await registerPreset(ctx, folder)
    } catch (error) {
      console.error(`delegate-coder: the ${PRESET_ID} preset was not installed. ${messageOf(error)}`)
    }
  })
}

/** From 0.1.7 a preset is a list of rows that a plugin registers, and the standard one is a row of the profile. */
async function registerPreset(ctx: Context, folder: string): Promise<void> {
  const presets = ctx.get('agentPresets')
  if (!presets?.register) throw unsupported('folder for user presets, and no agentPresets.register')
  const rows = [...(ctx.get('loader')?.entries() ?? [])].map(({ options }) => options)
  const standard = rows.find((row) => row.name === '@deepseek-ai/dsh-agent-preset' && row.config?.id === 'standard')
  if (!standard?.config?.plugins) throw unsupported('standard preset')
  const unregister = await presets.register({
    id: PRESET_ID,
    name: '双 AI 模式 / Dual AI',
    plugins: [
      ...standard.config.plugins.filter(({ id }) => id !== DELEGATION_ROW),
      { id: 'delegate-coder', name: pathToFileURL(join(folder, MODULE_FILE)).href },
    ],
  })
  ctx.effect(() => unregister)
}

/** Mounts a shipped preset's own file, so that it follows DSH's upgrades, without its ways to delegate. */
export async function mountBasePreset(ctx: Context, id: string): Promise<void> {
  const base = await ctx.get('agentPresets')?.resolve(id)
  const Include = ctx.get('loader')?.builtins.include
  const outerTree = ctx.fiber.entry?.parent.tree
  if (!base?.path || !Include || !outerTree) throw unsupported(`preset file "${id}" to extend`)

  class ReadOnlyInclude extends Include {
    /** The stock include saves its rows when one is disposed, which would rewrite DSH's shipped file. */
    override write(): void {}

    /** Package names resolve from the profile, as they do for any preset. */
    override import(name: string, stack?: unknown): unknown {
      return name.startsWith('.') ? super.import(name, stack) : outerTree?.import(name, stack)
    }
  }
  await ctx.plugin(ReadOnlyInclude, {
    path: pathToFileURL(base.path).href,
    patches: [{ id: DELEGATION_ROW, disabled: true }],
  })
}
