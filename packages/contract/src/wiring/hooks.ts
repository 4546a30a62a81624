// Our hooks in a program's settings, in JSON or TOML.
import { asString, type JsonObject } from '../json.ts'
import { isOwnHook, mentionsOwnHook } from './commands.ts'
import { GROUPED_HOOKS, type HookBinding, type HookLayout, type InstalledHook } from './hook-layouts.ts'
import type { Finding, Part, SettingsFile, Setup } from './part.ts'

/** In seconds. */
const LISTENER_TIMEOUT = 86_400

/** For a program that runs a hook only after the person has approved it, in its place in the file. */
export interface HookApproval {
  /** What the person does. */
  step: string
  /** Whether the settings hold the approval. `sha256` gives hex digits. */
  isGiven(hook: InstalledHook, settings: JsonObject, sha256: (text: string) => string): boolean
}

export interface HooksOptions {
  path: string
  bindings: readonly HookBinding[]
  /** Defaults to Claude Code's. */
  layout?: HookLayout
  /** The command lines that our handler must hold, given the handler as it is. */
  commands(handler: JsonObject): Record<string, string>
  /** In the program's unit. Be generous: a timeout can drop the prompt, and the hook keeps a deadline of its own. */
  timeout?: number
  /** With the file that holds the approvals. */
  approval?: HookApproval & { path: string }
}

export function hooksPart(setup: Setup, options: HooksOptions): Part {
  const { path, bindings, layout = GROUPED_HOOKS, timeout = 30, approval } = options

  /** A handler that the person wrote by hand counts too, unless it does more than start our hook. */
  const isOwn = ({ handler }: InstalledHook) =>
    typeof handler.command === 'string' && commandsOf(handler).every((line) => isOwnHook(line, setup.participant))
  const ownHooks = (file: SettingsFile) => layout.list(file).filter(isOwn)
  const linesFor = (handler: JsonObject, listens = false) =>
    Object.entries(options.commands(handler)).map(([key, line]) => [key, listens ? `${line} --listen` : line] as const)
  const outdated = (hook: InstalledHook) => {
    const binding = bindings.find((wanted) => findBound([hook], wanted))
    return linesFor(hook.handler, binding?.listens).filter(([key, line]) => hook.handler[key] !== line)
  }

  function remove(file: SettingsFile, hooks: InstalledHook[]): string[] {
    const others = layout.list(file).filter((hook) => !isOwn(hook))
    const movesOthers = hooks.some((hook) => others.some((other) => isAfter(other, hook)))
    for (const hook of hooks.toReversed()) layout.remove(file, hook)
    return approval && movesOthers ? [`Trust your other hooks again: those after ours in ${path} have moved up.`] : []
  }

  /** The person's own commands that start our hook among other things. */
  function wrappers(file: SettingsFile): Finding[] {
    return layout
      .list(file)
      .filter((hook) => commandsOf(hook.handler).some((line) => mentionsOwnHook(line, setup.participant)))
      .filter((hook) => !isOwn(hook))
      .map(({ event }) => ({
        code: 'hooks',
        level: 'note',
        message: `A command of yours on ${event} starts our hook too.`,
        fix: `Take agent-sync out of your own command on ${event} in ${path}, which is left as it is.`,
      }))
  }

  function checkHooks(file: SettingsFile): Finding[] {
    const hooks = ownHooks(file)
    const missing = bindings
      .filter((binding) => !findBound(hooks, binding))
      .map(({ event, listens }) => (listens ? `${event} (--listen)` : event))
    const stale = hooks.find((hook) => outdated(hook).length > 0)
    if (hooks.length === 0) return [problem('hooks', `No hooks in ${path}, so it gets no digest and no gate.`)]
    if (stale) {
      const line = commandsOf(stale.handler).at(-1)
      return [problem('data-folder', `The hooks in ${path} are outdated or use another data folder. They run: ${line}`)]
    }
    if (missing.length > 0) {
      const trust = approval ? ' Once it is added, it needs your trust too.' : ''
      return [problem('hooks', `${path} lacks our hook on ${missing.join(', ')}.${trust}`)]
    }
    if (file.value.disableAllHooks === true) {
      const fix = `Remove "disableAllHooks" from ${path}. Until then there is no digest and no gate.`
      return [{ ...problem('hooks', `"disableAllHooks" is true in ${path}, so no hook runs.`), fix }]
    }
    return [{ code: 'hooks', level: 'ok', message: `Hooks are in ${path}.` }, ...checkApproval(file)]
  }

  /** The program may name the hooks' file with or without the links in its path. */
  function checkApproval(file: SettingsFile): Finding[] {
    if (!approval) return []
    const settings = setup.open(approval.path).value
    const isGiven = (hook: InstalledHook) =>
      [file.path, file.realPath].some((name) =>
        approval.isGiven({ ...hook, file: name }, settings, (text) => setup.sha256(text)),
      )
    const hooks = ownHooks(file)
    const events = hooks.filter((hook) => !isGiven(hook)).map(({ event }) => event)
    if (events.length === 0) return [{ code: 'trust', level: 'ok', message: 'The hooks are trusted.' }]
    if (events.length === hooks.length)
      return [{ ...problem('trust', 'The hooks are not trusted, so they do not run.'), fix: approval.step }]
    const message = `The hooks on ${events.join(', ')} are new or changed, so they do not run.`
    return [{ ...problem('trust', message), fix: `Trust is needed again for ${events.join(', ')}. ${approval.step}` }]
  }

  const part: Part = {
    what: 'hooks',
    path,
    uninstall: (file) => [...remove(file, ownHooks(file)), ...wrappers(file).map(({ fix }) => fix!)],
    inspect: wrappers,
  }
  // With no bindings, this is a file from which ours are only removed.
  if (bindings.length === 0) return part
  return {
    ...part,
    install(file) {
      for (const { event, matcher, listens } of bindings) {
        const known = findBound(ownHooks(file), { event, matcher })
        const timing = listens ? { timeout: LISTENER_TIMEOUT, async: true } : { timeout }
        if (!known) layout.add(file, { event, matcher }, { ...Object.fromEntries(linesFor({}, listens)), ...timing })
        else for (const [key, line] of outdated(known)) file.set([...layout.pathOf(known), key], line)
      }
      const hooks = ownHooks(file)
      const unwanted = hooks.filter((hook) => !bindings.some((binding) => findBound(hooks, binding) === hook))
      return remove(file, unwanted)
    },
    inspect: (file) => [...checkHooks(file), ...wrappers(file)],
  }
}

/** `command`, and its variants for other systems. */
function commandsOf(handler: JsonObject): string[] {
  return Object.entries(handler).flatMap(([key, line]) => (key.startsWith('command') ? (asString(line) ?? []) : []))
}

function findBound(hooks: InstalledHook[], { event, matcher }: HookBinding): InstalledHook | undefined {
  return hooks.find((hook) => hook.event === event && hook.matcher === matcher)
}

function isAfter(a: InstalledHook, b: InstalledHook): boolean {
  return a.event === b.event && (a.groupIndex - b.groupIndex || a.handlerIndex - b.handlerIndex) > 0
}

function problem(code: string, message: string): Finding {
  return { code, level: 'problem', message }
}
