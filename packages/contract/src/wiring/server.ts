import { isObject, type JsonObject } from '../json.ts'
import type { KeyPath, Part, SettingsFile, Setup } from './part.ts'

/** The name of our server in every program's MCP settings. */
export const MCP_SERVER = 'agent-sync'

export interface ServerOptions {
  path: string
  /** Where the file lists servers by name. */
  key: KeyPath
  /** What a new entry holds besides. What the person adds to it or changes of these stays. */
  options?: JsonObject
  /** What only the person can do before the server runs. */
  approval?: string | undefined
}

export function serverPart(setup: Setup, server: ServerOptions): Required<Part> {
  const { path, options, approval } = server
  const [command, ...args] = setup.launcher
  const launch = { command, args: [...args, 'mcp', setup.participant] }
  const key = [...server.key, MCP_SERVER]
  const outdated = (file: SettingsFile) =>
    Object.entries(launch).filter(([name, value]) => JSON.stringify(file.get([...key, name])) !== JSON.stringify(value))

  return {
    what: 'MCP server',
    path,
    install(file) {
      const fields = outdated(file)
      if (!isObject(file.get(key))) file.set(key, { ...launch, ...options })
      else for (const [name, value] of fields) file.set([...key, name], value)
      return approval && fields.length > 0 ? [approval] : []
    },
    uninstall(file) {
      if (isObject(file.get(key))) file.remove(key)
      return []
    },
    inspect(file) {
      const entry = file.get(key)
      const problem = { code: 'mcp', level: 'problem' } as const
      if (!isObject(entry)) return [{ ...problem, message: `No MCP server in ${path}, so it has none of the tools.` }]
      if (outdated(file).length > 0)
        return [{ ...problem, message: `The MCP server in ${path} is outdated or uses another data folder.` }]
      if (entry.enabled === false || entry.disabled === true) {
        const fix = `To have the tools, switch the server ${MCP_SERVER} on again in ${path}.`
        return [{ code: 'mcp', level: 'note', message: 'The MCP server is switched off.', fix }]
      }
      return [{ code: 'mcp', level: 'ok', message: `The MCP server is in ${path}.` }]
    },
  }
}
