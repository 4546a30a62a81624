// Programs that are wired in other ways than the built-in ones need nothing but their own `host`.
import { join } from 'node:path'
import { asArray, asObject, asString } from '@agent-sync/contract'
import {
  hookCommand,
  hookOutput,
  type Host,
  type HostConventions,
  isOwnHook,
  type Part,
  type SettingsFile,
  withParts,
} from '@agent-sync/contract/host'
import { expect, it } from 'vitest'
import { json } from '../src/connect/json-text.ts'
import { toml } from '../src/connect/toml-text.ts'
import { setUp, SITE } from './installation.ts'

const COMMAND = '"/data/张 三/bin/agent-sync" hook toy'
const protocol = { folderVariables: [], readHook: () => undefined, answerHook: hookOutput, readMcpCall: () => ({}) }
const placeIn = (home: string) => ({ label: 'Toy', folder: join(home, '.toy') })

/** Connects twice and disconnects, which must leave the files as they were. Gives them as they were in between. */
function roundTrip(host: Host | HostConventions, files: Record<string, string>): Record<string, string> {
  const { connect, disconnect, all, problems } = setUp(
    { participant: 'toy', label: 'Toy', host: withParts(host) },
    files,
  )
  expect(new Set(connect({ ...SITE, folder: '/earlier' }).changes.map(({ action }) => action))).toEqual(
    new Set(['added']),
  )
  expect(new Set(connect().changes.map(({ action }) => action))).toEqual(new Set(['updated']))
  expect(problems()).toEqual([])
  const wired = all()
  expect(disconnect().error).toBeUndefined()
  expect(all()).toEqual(files)
  return wired
}

const hostOf = (parts: Host['parts']): Host => ({ ...protocol, installations: ({ home }) => [placeIn(home)], parts })

it('wires a host from its conventions, also with hooks and servers in one file', () => {
  const host: HostConventions = {
    ...protocol,
    installations({ home }) {
      const file = join(home, '.toy/settings.json')
      return [{ ...placeIn(home), hooksFile: file, mcpFiles: [file] }]
    },
    hooks: [{ event: 'SessionStart' }],
    windowsShell: 'powershell',
    mcpKey: 'servers',
    mcpOptions: { eager: true },
  }
  expect(json.parse(roundTrip(host, { 'settings.json': '{ "a": 1 } // mine\n' })['settings.json']!)).toMatchObject({
    hooks: { SessionStart: [{ hooks: [{ command: COMMAND }] }] },
    servers: { 'agent-sync': { args: ['mcp', 'toy'], eager: true } },
  })
})

it.for([
  'model = "m"\n',
  '[[hooks]] # mine\nevent = "Stop"\ncommand = "audit"\n\n[models.m]\nsize = 1\n',
  'hooks = [{ event = "Stop", command = "audit" }]\n',
])('wires a flat list of hooks in the TOML %j', (text) => {
  const host = hostOf(({ folder }, setup): Part[] => {
    const hooks = (file: SettingsFile) => asArray(file.value.hooks)
    const find = (file: SettingsFile) =>
      hooks(file).findIndex((hook) => isOwnHook(asString(asObject(hook).command) ?? '', 'toy'))
    const command = hookCommand(setup, 'either')
    const part: Part = {
      what: 'hooks',
      path: join(folder, 'config.toml'),
      install(file) {
        if (find(file) < 0) file.set(['hooks', hooks(file).length], { event: 'SessionStart', command })
        else file.set(['hooks', find(file), 'command'], command)
        return []
      },
      uninstall(file) {
        if (find(file) >= 0) file.remove(['hooks', find(file)])
        return []
      },
    }
    return [part]
  })
  const wired = asObject(toml.parse(roundTrip(host, { 'config.toml': text })['config.toml']!))
  expect(asArray(wired.hooks).at(-1)).toEqual({ event: 'SessionStart', command: COMMAND })
})

it('wires a plugin that is a file of its own', () => {
  const write = (text: string) => (file: SettingsFile) => {
    file.text = text
    return []
  }
  const host = hostOf(({ folder }, { launcher }) => [
    {
      what: 'plugin',
      path: join(folder, 'agent-sync.js'),
      install: write(`export default ${JSON.stringify(launcher)}`),
      uninstall: write(''),
    },
  ])
  expect(roundTrip(host, {})['agent-sync.js']).toBe('export default ["/data/张 三/bin/agent-sync"]')
})
