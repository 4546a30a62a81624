// The ways in which a settings file lists hooks.
import { asArray, asObject, asString, type JsonObject } from '../json.ts'
import type { KeyPath, SettingsFile } from './part.ts'

/** An event to install our hook on, with the pattern for the tools that it concerns. */
export interface HookBinding {
  event: string
  matcher?: string
  /** It runs in the background, and announces a note that comes while the agent polls a command. */
  listens?: true
}

/** A hook as it stands in a hooks file. */
export interface InstalledHook extends HookBinding {
  file: string
  groupIndex: number
  handlerIndex: number
  handler: JsonObject
}

export interface HookLayout {
  /** In the file's order. */
  list(file: SettingsFile): InstalledHook[]
  /** Where its handler is. */
  pathOf(hook: InstalledHook): KeyPath
  /** A new hook goes last, so that no other loses its approval. */
  add(file: SettingsFile, binding: HookBinding, handler: JsonObject): void
  remove(file: SettingsFile, hook: InstalledHook): void
}

/** Claude Code's: `{ hooks: { EVENT: [{ matcher, hooks: [handler] }] } }`. */
export const GROUPED_HOOKS: HookLayout = {
  list: (file) =>
    Object.entries(asObject(file.value.hooks)).flatMap(([event, groups]) =>
      asArray(groups).flatMap((group, groupIndex) => {
        const { matcher, hooks } = asObject(group)
        const place = { file: file.path, event, matcher: asString(matcher), groupIndex }
        return asArray(hooks).map((handler, handlerIndex) => ({ ...place, handlerIndex, handler: asObject(handler) }))
      }),
    ),
  pathOf: ({ event, groupIndex, handlerIndex }) => ['hooks', event, groupIndex, 'hooks', handlerIndex],
  add: (file, { event, matcher }, handler) =>
    append(file, ['hooks', event], { matcher, hooks: [{ type: 'command', ...handler }] }),
  remove(file, hook) {
    const path = this.pathOf(hook)
    file.remove(asArray(file.get(path.slice(0, -1))).length === 1 ? path.slice(0, -2) : path)
  },
}

/** `{ hooks: [{ event, matcher, ...handler }] }`. */
export const FLAT_HOOKS: HookLayout = {
  list: (file) =>
    asArray(file.value.hooks)
      .map(asObject)
      .map((handler, groupIndex) => {
        const [event = '', matcher] = [handler.event, handler.matcher].map(asString)
        return { file: file.path, event, matcher, groupIndex, handlerIndex: 0, handler }
      }),
  pathOf: ({ groupIndex }) => ['hooks', groupIndex],
  add: (file, { event, matcher }, handler) => append(file, ['hooks'], { event, matcher, ...handler }),
  remove(file, hook) {
    file.remove(this.pathOf(hook))
  },
}

function append(file: SettingsFile, list: KeyPath, item: JsonObject): void {
  file.set([...list, asArray(file.get(list)).length], item)
}
