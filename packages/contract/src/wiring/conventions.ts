import type { Host, HostConventions, Installation } from '../host.ts'
import { hookCommand } from './commands.ts'
import { hooksPart } from './hooks.ts'
import { serverPart } from './server.ts'

/** Gives a host that is described by its conventions the parts that follow from them. */
export function withParts(host: Host | HostConventions): Host {
  if ('parts' in host) return host
  const { hooks: bindings, windowsShell, hookApproval, mcpKey, mcpOptions } = host
  const parts: Host<Installation>['parts'] = ({ hooksFile, mcpFiles, mcpApproval }, setup) => {
    const mcpFile = mcpFiles.find((path) => setup.open(path).exists) ?? mcpFiles.at(-1)!
    const server = (path: string) =>
      serverPart(setup, { path, key: [mcpKey], options: mcpOptions, approval: mcpApproval })
    return [
      hooksPart(setup, {
        path: hooksFile,
        bindings,
        commands: () => ({ command: hookCommand(setup, windowsShell) }),
        approval: hookApproval && { ...hookApproval, path: mcpFile },
      }),
      server(mcpFile),
      ...mcpFiles
        .filter((path) => path !== mcpFile)
        .map((path) => ({ ...server(path), install: undefined, inspect: undefined })),
    ]
  }
  return { ...host, parts }
}
