// A plugin is one file that imports nothing, so that it loads whatever has become of the package or the data folder.
import { SyncError } from '../errors.ts'
import type { PluginLink } from '../plugin-protocol.ts'
import type { Finding, Part, SettingsFile, Setup } from './part.ts'

const SIGNATURE = '// Written by "agent-sync connect".'
/** The checksum tells a file that was edited from one that an earlier release wrote. */
const HEADER = /^.* Checksum: (\w+)\r?\n/

/**
 * A file whose default export is `main(openLink, ...helpers)`. It holds the source text of these functions, so each
 * may use only its arguments and globals: no import, and nothing else of its module.
 */
export function pluginPart<Helpers extends ((...args: never[]) => unknown)[]>(
  setup: Setup,
  path: string,
  main: (openLink: () => PluginLink, ...helpers: Helpers) => unknown,
  ...helpers: Helpers
): Required<Part> {
  const checksumOf = (code: string) => setup.sha256(code).slice(0, 16)
  const isOurs = ({ text }: SettingsFile) => text.startsWith(SIGNATURE)
  const isTaken = (file: SettingsFile) => !isOurs(file) && file.text.trim() !== ''
  const taken = `${path} is not our plugin, and is left as it is.`
  const makeRoom = `Rename it, then run "agent-sync connect ${setup.participant}".`

  function wanted(): string {
    const code = `export default (${String(main)})(\n${[setup.pluginLink(), ...helpers].join(',\n')}\n)\n`
    return `${SIGNATURE} Changes to it are lost. Checksum: ${checksumOf(code)}\n${code}`
  }

  function findingIn(file: SettingsFile): Omit<Finding, 'code'> {
    const problem = (message: string) => ({ level: 'problem', message }) as const
    if (isTaken(file)) return { ...problem(taken), fix: makeRoom }
    if (!isOurs(file)) return problem(`No plugin in ${path}, so it has no digest, gate or tools.`)
    if (file.text === wanted()) return { level: 'ok', message: `The plugin is in ${path}.` }
    const [header = '', checksum] = HEADER.exec(file.text) ?? []
    if (checksum !== checksumOf(file.text.slice(header.length)))
      return problem(`The plugin in ${path} has been edited.`)
    return problem(`The plugin in ${path} is outdated or uses another data folder.`)
  }

  return {
    what: 'plugin',
    path,
    install(file) {
      if (isTaken(file)) throw new SyncError('bad-setting', `${taken} ${makeRoom}`)
      file.text = wanted()
      return []
    },
    uninstall(file) {
      if (isOurs(file)) file.text = ''
      return []
    },
    inspect: (file) => [{ code: 'plugin', ...findingIn(file) }],
  }
}
