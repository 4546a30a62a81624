// Stands between the coder and its tools: file tools stay in the scope, and anything else is watched.
import { patchPaths } from '@agent-sync/contract'
import type { ChangeWatch } from './changes.ts'
import { PATCH_TOOL, type ToolCall, type ToolOutcome } from './host/index.ts'
import type { Denial } from './outcome.ts'
import { outOfScopeMessage } from './prompts.ts'
import { workspacePath, type RealPath, type Scope } from './scope.ts'
import { oneLine } from './text.ts'

export interface Guard {
  /** Resolves to the reason for refusing the call, if there is one. */
  beforeTool(call: ToolCall): Promise<string | undefined>
  afterTool(call: ToolCall, outcome: ToolOutcome): void
  /** What the coder was refused, oldest first. */
  denied(): Denial[]
}

const PATH_ARGUMENT = new Map([
  ['write', 'file_path'],
  ['edit', 'file_path'],
  ['str_replace_editor', 'path'],
])
const WRITES_NOTHING = new Set(['read', 'read_image', 'glob', 'grep', 'todo_write', 'job_output', 'job_kill'])
/** Errs toward yes, which only makes the watch stricter. */
const MAY_DETACH = /(?<![&>|])&(?![&>])|\b(nohup|setsid|disown|Start-Process|Start-Job)\b/i

export function createGuard(scope: Scope, realPath: RealPath, watch: ChangeWatch): Guard {
  const denied = new Map<string, Denial>()
  const deny = (call: string, by: Denial['by']) => denied.set(call, { call, by })
  const allowed = new Map<string, string>()

  async function checkWrite(call: ToolCall, requested: string): Promise<string | undefined> {
    const path = workspacePath(scope.root, await realPath(requested))
    if (scope.covers(path)) return void allowed.set(call.id, path)
    deny(`${call.name} ${path}`, 'scope')
    return outOfScopeMessage(path)
  }

  return {
    async beforeTool(call) {
      const { name, args } = call
      if (WRITES_NOTHING.has(name) || (name === 'str_replace_editor' && args.command === 'view')) return undefined
      const pathArgument = PATH_ARGUMENT.get(name)
      if (pathArgument) {
        const requested = args[pathArgument]
        return typeof requested === 'string' ? checkWrite(call, requested) : `${pathArgument} must be a path.`
      }
      if (name === PATCH_TOOL.name) {
        for (const path of patchPaths(String(args[PATCH_TOOL.argument]), scope.root).paths) {
          const refusal = await checkWrite(call, path)
          if (refusal) return refusal
        }
      }
      const detaches = typeof args.command === 'string' && MAY_DETACH.test(args.command)
      await watch.beforeCommand(detaches || args.run_in_background === true)
      return undefined
    },
    afterTool(call, { failed, created, lacksPermission }) {
      const path = allowed.get(call.id)
      allowed.delete(call.id)
      if (path !== undefined && !failed) watch.wrote({ path, kind: created ? 'added' : 'modified' })
      if (!lacksPermission) return
      const subject = path ?? (typeof call.args.command === 'string' ? call.args.command : '')
      deny(`${call.name} ${oneLine(subject, 120)}`, 'sandbox')
    },
    denied: () => [...denied.values()],
  }
}
