// A DSH web host with the preset installed, shared by many cases. Each case gets a folder and a session of its own.
import { randomInt, randomUUID } from 'node:crypto'
import { mkdir, mkdtemp, readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { call, type ModelRequest, say, type Step } from '@agent-sync/testkit/model'
import { writePresetFolder } from '../../scripts/preset-folder.ts'
import {
  addDshPlugin,
  dshRelease,
  type DshWeb,
  dshTools,
  openWorld,
  pack,
  startDshWeb,
  type World,
} from '../support/index.ts'

export type Way = 'plugin' | 'copied folder'

export interface Rig {
  world: World
  web: DshWeb
}

export const FILES = {
  'src/sum.js': 'export const sum = (a, b) => a - b\n',
  'check.js': "import { sum } from './src/sum.js'\nif (sum(2, 3) !== 5) throw new Error(`2 + 3 gave ${sum(2, 3)}`)\n",
  'package.json': '{ "type": "module" }\n',
  'notes.md': 'notes\n',
  '.gitignore': '.env\n',
  '.env': 'MODE=dev\n',
}
export const BRIEF = { task: 'Make sum add its arguments.', scope: ['src'], acceptance: 'node check.js' }
export const CHEAP = { provider: 'cheap', model: 'small' }
export const FIX = [dshTools.read('src/sum.js'), dshTools.edit('src/sum.js', 'a - b', 'a + b')]
export const DONE = say('Fixed the operator.\nSTATUS: DONE')

export const presetFolder = (world: World) => join(world.home, '.dsh/.agent-presets/dual-ai')
export const settingsFile = (world: World) => join(world.home, '.dsh/delegate-coder/settings.json')

/** Installs it as the manual says, and makes it the default preset. */
export async function openRig(way: Way, settings?: (world: World) => object): Promise<Rig> {
  const world = await openWorld({ files: FILES })
  if (way === 'plugin') await addDshPlugin(world, 'web', await pack('delegate-coder'))
  else writePresetFolder(await unpack(world), presetFolder(world))
  await configure(world, CHEAP)
  const needsPatch = way === 'copied folder' && dshRelease === 'newest'
  const web = await startDshWeb(world, {
    args: needsPatch ? ['--patch', join(presetFolder(world), 'cordis.patch.yml')] : [],
    settings: { 'agent-presets': { default: 'dual-ai' }, ...settings?.(world) },
  })
  return { world, web }
}

export function configure(world: World, settings: object): Promise<void> {
  return world.write(settingsFile(world), JSON.stringify(settings))
}

export async function unpack(world: World): Promise<string> {
  const folder = await mkdtemp(join(world.root, 'unpacked-'))
  await world.run('tar', ['-xzf', await pack('delegate-coder'), '-C', folder])
  return join(folder, 'package')
}

export type Layout = 'git' | 'a git worktree' | 'no git'

export async function openCase({ world, web }: Rig, layout: Layout = 'no git') {
  const cwd = join(world.root, `项目 ${randomUUID().slice(0, 8)}`)
  if (layout === 'git') await world.run('git', ['clone', '.', cwd])
  else if (layout === 'a git worktree') await world.run('git', ['worktree', 'add', '--detach', cwd])
  else await mkdir(cwd)
  for (const [path, text] of Object.entries(FILES)) await world.write(join(cwd, path), text)
  const sessionId = await web.createSession({ cwd })

  /** The lead takes `leadSteps`, and the coder `coderSteps`. Gives this turn's tool results. */
  async function run(leadSteps: Step[], coderSteps: Step[] = [], session = sessionId) {
    const coder = world.model.script(coderSteps, { route: 'cheap' })
    const lead = await web.run(session, `Request ${randomUUID()}`, [...leadSteps, say('Finished.')])
    coder.remaining.length = 0
    const results = lead.events.filter(({ type }) => type === 'tool/result').map(({ data }) => resultText(data))
    return { lead, coder: coder.requests, results }
  }

  return {
    cwd,
    sessionId,
    run,
    read: (path: string) => world.read(join(cwd, path)),
    write: (path: string, text: string) => world.write(join(cwd, path), text),
    async delegate(coderSteps: Step[], brief: object = {}) {
      const turn = await run([call('delegate_coding', { ...BRIEF, ...brief })], coderSteps)
      const text = turn.results[0] ?? ''
      return { ...turn, text, fields: fieldsOf(text) }
    },
  }
}

/** The `key: value` lines that open a result. */
export function fieldsOf(text = ''): Record<string, string> {
  const lines = text.split('\n\n')[0]?.split('\n') ?? []
  return Object.fromEntries(lines.map((line) => [line.split(': ')[0], line.slice(line.indexOf(': ') + 2)]))
}

/** A length for `sleep` that tells it from every other process, also inside a sandbox with ids of its own. */
export function uniqueSeconds(): string {
  return `600.${randomInt(1e9)}`
}

export async function isSleeping(seconds: string): Promise<boolean> {
  const ids = (await readdir('/proc')).filter(Number)
  const commands = await Promise.all(ids.map((id) => readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '')))
  return commands.includes(`sleep\0${seconds}\0`)
}

export function outputLimitOf(request?: ModelRequest): unknown {
  return request?.body.max_completion_tokens ?? request?.body.max_tokens
}

interface Block {
  text?: string
  content?: Block[]
}

/** Older releases wrap a result in a block. */
function resultText(data: unknown): string {
  const block = (data as { message: Block }).message.content?.[0]
  return (block?.content?.[0] ?? block)?.text ?? ''
}
