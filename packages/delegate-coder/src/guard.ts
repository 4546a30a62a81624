// Stands between the coder and its tools: file tools stay in the scope, git is only read, and anything else is watched.
import { oneLine, patchPaths } from '@agent-sync/contract'
import { traitsOf } from '@agent-sync/ledger/shell'
import { relativePath } from '@agent-sync/workspace'
import type { ChangeWatch } from './changes.ts'
import { PATCH_TOOL, type ToolCall } from './host/index.ts'
import type { Denial } from './outcome.ts'
import { gitRefusal, outOfScopeMessage } from './prompts.ts'
import type { RealPath, Scope } from './scope.ts'

export interface Guard {
  /** Resolves to the reason for refusing the call, if there is one. */
  beforeTool(call: ToolCall): Promise<string | undefined>
  afterTool(call: ToolCall, lacksPermission: boolean): void
  /** What the coder was refused, oldest first. */
  denied(): Denial[]
}

const PATH_ARGUMENT = new Map([
  ['write', 'file_path'],
  ['edit', 'file_path'],
  ['str_replace_editor', 'path'],
])
const WRITES_NOTHING = new Set(['read', 'read_image', 'glob', 'grep', 'todo_write', 'job_output', 'job_kill'])
/** Errs toward yes, which only makes the watch stricter. The ledger's `detaches` leaves out `(sleep 9; rm a) &`. */
const MAY_DETACH = /(?<![&>|])&(?![&>])|\b(nohup|setsid|disown|Start-Process|Start-Job)\b/i

export function createGuard(scope: Scope, realPath: RealPath, watch: ChangeWatch): Guard {
  const denied = new Map<string, Denial>()
  const deny = ({ name }: ToolCall, subject: string, by: Denial['by']) => {
    const call = `${name} ${oneLine(subject, 120)}`
    denied.set(call, { call, by })
  }
  const writing = new Map<string, { path: string; finish(): void }[]>()

  async function checkWrite(call: ToolCall, requested: string[]): Promise<string | undefined> {
    const paths = (await Promise.all(requested.map(realPath))).map((file) => relativePath(scope.root, file))
    const outside = paths.find((path) => !scope.covers(path))
    if (outside !== undefined) {
      deny(call, outside, 'scope')
      return outOfScopeMessage(outside)
    }
    writing.set(
      call.id,
      [...new Set(paths)].map((path) => ({ path, finish: watch.beforeWrite(path) })),
    )
    return undefined
  }

  async function checkCommand(call: ToolCall): Promise<string | undefined> {
    const command = commandOf(call)
    const { git } = traitsOf({
      command,
      cwd: scope.root,
      shell: call.name === 'pwsh' ? 'powershell' : undefined,
    })
    if (git[0]) {
      deny(call, command, 'git')
      return gitRefusal(git[0].subcommand)
    }
    await watch.beforeCommand(MAY_DETACH.test(command) || call.args.run_in_background === true)
    return undefined
  }

  return {
    async beforeTool(call) {
      const { name, args } = call
      if (WRITES_NOTHING.has(name) || (name === 'str_replace_editor' && args.command === 'view')) return undefined
      const patched = name === PATCH_TOOL.name ? patchPaths(String(args[PATCH_TOOL.argument]), scope.root).paths : []
      if (patched.length > 0) return checkWrite(call, patched)
      const pathArgument = PATH_ARGUMENT.get(name)
      if (!pathArgument) return checkCommand(call)
      const requested = args[pathArgument]
      return typeof requested === 'string' ? checkWrite(call, [requested]) : `${pathArgument} must be a path.`
    },
    afterTool(call, lacksPermission) {
      const files = writing.get(call.id) ?? []
      writing.delete(call.id)
      for (const file of files) file.finish()
      if (lacksPermission) deny(call, files[0]?.path ?? commandOf(call), 'sandbox')
    },
    denied: () => [...denied.values()],
  }
}

function commandOf({ args }: ToolCall): string {
  return typeof args.command === 'string' ? args.command : ''
}
