// Gets the dual-ai preset into DSH, on top of the standard one.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { messageOf } from '@agent-sync/contract'
import { installPreset, MODULE_FILE } from '../install.ts'
import type { Context } from './dsh.ts'
import { unsupported, userPresetFolder } from './releases.ts'

const PRESET_ID = 'dual-ai'
/** The group that holds subagent, subagent_fork, workflow, ralph and their controls. */
const DELEGATION_ROW = 'delegation'

export function dataFolder(ctx: Context): string {
  const home = ctx.get('dshHomePath')?.() ?? (process.env.DSH_HOME || join(homedir(), '.dsh'))
  return join(home, 'delegate-coder')
}

/** Lets the preset, which is loaded from another file, read the plugin's row in the profile. */
export function shareRow(ctx: Context, config: unknown): void {
  ctx.provide('delegateCoderRow', { config })
}

export function sharedRow(ctx: Context): unknown {
  return ctx.get('delegateCoderRow')?.config
}

/** Does nothing in a profile without presets. A failure is printed, since a throw would stop DSH. */
export function offerPreset(root: Context, folder: string): void {
  root.inject(['agentPresets'], async (ctx) => {
    try {
      const userFolder = userPresetFolder(ctx)
      if (userFolder) installPreset(folder, join(userFolder, PRESET_ID))
      else await registerPreset(ctx, folder)
    } catch (error) {
      console.error(`delegate-coder: the ${PRESET_ID} preset was not installed. ${messageOf(error)}`)
    }
  })
}

/** A registered preset is a list of rows, and the standard one is a row of the profile. */
async function registerPreset(ctx: Context, folder: string): Promise<void> {
  const presets = ctx.get('agentPresets')
  if (!presets?.register) throw unsupported('folder for user presets, and no agentPresets.register')
  const rows = [...(ctx.get('loader')?.entries() ?? [])].map(({ options }) => options)
  const standard = rows.find((row) => row.name === '@deepseek-ai/dsh-agent-preset' && row.config?.id === 'standard')
  if (!standard?.config?.plugins) throw unsupported('standard preset')
  const unregister = await presets.register({
    id: PRESET_ID,
    name: '双 AI 模式 / Dual AI',
    description:
      '强模型主导，低价模型写代码，结果经过验收。A strong model leads, a cheap one codes, and the result is checked.',
    order: 5,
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
