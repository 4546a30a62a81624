// Our entries in a program's settings: how to find them, add them and take them out.
import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, asString, type JsonObject } from '@agent-sync/contract'
import { type HookBinding, type Installation, type InstalledHook, MCP_SERVER } from '@agent-sync/contract/host'
import { isObject } from '@agent-sync/contract/parser'
import type { Program } from '../hosts.ts'
import { json } from './json-text.ts'
import { SettingsFile } from './settings-file.ts'
import type { KeyPath } from './text-format.ts'
import { toml } from './toml-text.ts'

/** Generous, since a timeout makes WorkBuddy drop the prompt. The hook keeps a far shorter deadline of its own. */
const HOOK_TIMEOUT_SECONDS = 30
const OWN_COMMAND = /agent-sync(?:\.\w+)?["']?\s+hook\s+([\w-]+)\s*$/

export function openSettings(path: string): SettingsFile {
  return new SettingsFile(path, path.endsWith('.toml') ? toml : json)
}

export function mcpFileOf({ mcpFiles }: Installation): string {
  return mcpFiles.find((path) => existsSync(path)) ?? mcpFiles.at(-1)!
}

/** In the file's order. A hook that the person wrote by hand for us counts too. */
export function findHooks(file: SettingsFile, { participant }: Program): InstalledHook[] {
  return Object.entries(asObject(file.value.hooks)).flatMap(([event, groups]) =>
    asArray(groups).flatMap((group, groupIndex) => {
      const { matcher, hooks } = asObject(group)
      return asArray(hooks)
        .map(asObject)
        .map((handler, handlerIndex) => ({
          file: file.path,
          event,
          matcher: asString(matcher),
          groupIndex,
          handlerIndex,
          handler,
        }))
        .filter(({ handler }) => OWN_COMMAND.exec(asString(handler.command) ?? '')?.[1] === participant)
    }),
  )
}

export function findBound(hooks: InstalledHook[], { event, matcher }: HookBinding): InstalledHook | undefined {
  return hooks.find((hook) => hook.event === event && hook.matcher === matcher)
}

/** A new hook goes last: Codex ties each approval to a hook's place. */
export function addHooks(file: SettingsFile, program: Program, command: string): void {
  for (const binding of program.host.hooks) {
    const { event, matcher } = binding
    const known = findBound(findHooks(file, program), binding)
    const group = { matcher, hooks: [{ type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS }] }
    if (!known) file.set(['hooks', event, asArray(file.get(['hooks', event])).length], group)
    else if (known.handler.command !== command) file.set([...pathOf(known), 'command'], command)
  }
  const hooks = findHooks(file, program)
  const wanted = program.host.hooks.map((binding) => findBound(hooks, binding))
  removeEach(
    file,
    hooks.filter((hook) => !wanted.includes(hook)),
  )
}

/** `backup` tells which of the lists and objects that are left empty were there before. */
export function removeHooks(file: SettingsFile, program: Program, backup: SettingsFile | undefined): void {
  const hooks = findHooks(file, program)
  removeEach(file, hooks)
  for (const { event } of hooks) prune(file, ['hooks', event], backup)
  if (hooks.length > 0) prune(file, ['hooks'], backup)
}

/** Whether removing ours moves somebody else's hook to another place. */
export function precedesOthers(file: SettingsFile, hooks: InstalledHook[]): boolean {
  return hooks.some(({ event, groupIndex, handlerIndex }) => {
    const isLastGroup = file.get(['hooks', event, groupIndex + 1]) === undefined
    return !isLastGroup || file.get(['hooks', event, groupIndex, 'hooks', handlerIndex + 1]) !== undefined
  })
}

export function findServer(file: SettingsFile, { host }: Program): JsonObject | undefined {
  const entry = file.get([host.mcpKey, MCP_SERVER])
  return isObject(entry) ? entry : undefined
}

/** What the person has added to our entry, or changed of its options, stays. */
export function addServer(file: SettingsFile, program: Program, launch: { command: string; args: string[] }): void {
  const path = [program.host.mcpKey, MCP_SERVER]
  const known = findServer(file, program)
  if (!known) return file.set(path, { ...launch, ...program.host.mcpOptions })
  for (const [key, value] of Object.entries(launch))
    if (!isDeepStrictEqual(known[key], value)) file.set([...path, key], value)
}

export function removeServer(file: SettingsFile, program: Program, backup: SettingsFile | undefined): void {
  if (!findServer(file, program)) return
  const { mcpKey } = program.host
  const isAlone = Object.keys(asObject(file.get([mcpKey]))).length === 1
  file.remove(isAlone && backup?.get([mcpKey]) === undefined ? [mcpKey] : [mcpKey, MCP_SERVER])
}

function removeEach(file: SettingsFile, hooks: InstalledHook[]): void {
  for (const hook of hooks.toReversed()) {
    const path = pathOf(hook)
    const isAlone = asArray(file.get(path.slice(0, -1))).length === 1
    file.remove(isAlone ? path.slice(0, -2) : path)
  }
}

function prune(file: SettingsFile, path: KeyPath, backup: SettingsFile | undefined): void {
  const value = file.get(path)
  if (value && Object.keys(value).length === 0 && backup?.get(path) === undefined) file.remove(path)
}

function pathOf({ event, groupIndex, handlerIndex }: InstalledHook): KeyPath {
  return ['hooks', event, groupIndex, 'hooks', handlerIndex]
}
