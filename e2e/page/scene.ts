// A project with several agents at work. Their files are written here, and their calls go through core as a hook's do.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Caller, catchUp, claim, dataFolder, note, openSync } from '@agent-sync/core'
import { openSession } from '@agent-sync/core/session'
import { PARTICIPANTS } from '@agent-sync/participants'
import { claudeCodeSession, codexSession, type SessionBuilder, workbuddySession } from '@agent-sync/testkit/sessions'
import type { World } from '../support/index.ts'

export const MINUTE = 60_000
export const CONFIG =
  "export const config = {\n  title: 'Blog',\n  author: 'dev',\n  theme: 'plain',\n  locales: ['en'],\n}\n"
export const FILES = { 'src/config.ts': CONFIG, 'src/routes.ts': 'export const routes = []\n' }
export const PAGE_SIZE = '  postsPerPage: 20,\n'

const BUILDERS = { codex: codexSession, workbuddy: workbuddySession, 'claude-code': claudeCodeSession }
const PATIENCE_MS = 60_000
/** Enough to push a line out of the part of an output that is stored. */
const PROGRESS = 'running a spec\n'.repeat(500)

export type Scene = Awaited<ReturnType<typeof openScene>>

export async function openScene(world: World) {
  const machine = { home: world.home, env: world.env }
  await world.write(join(dataFolder(machine), 'config.json'), JSON.stringify({ participants: Object.keys(BUILDERS) }))
  const sync = await openSync({ ...PARTICIPANTS, machine, waitMs: PATIENCE_MS })
  world.onClose(() => sync.close())
  let count = 0

  function agent(participant: keyof typeof BUILDERS, startMs = Date.now(), cwd = world.project) {
    const builder = BUILDERS[participant]({ cwd, startMs: startMs + ++count })
    const caller: Caller = { participant, sessionId: builder.sessionId, cwd }
    const path = join(world.home, builder.path)
    const session = () => openSession(sync, caller, { deadline: Date.now() + PATIENCE_MS })
    mkdirSync(dirname(path), { recursive: true })

    return {
      caller,
      does: (act: (session: SessionBuilder) => SessionBuilder) => appendFileSync(path, act(builder).take()),
      async news(): Promise<string> {
        const step = await session()
        const text = step.news({ atPrompt: true }) ?? ''
        step.confirmNews()
        return text
      },
      /** Writes with a file tool, or with this command. False if the gate stops it. */
      async write(name: string, text: string, command?: string): Promise<boolean> {
        const file = join(cwd, name)
        const call = command ? { kind: 'command' as const, command } : { kind: 'edit' as const, paths: [file] }
        const hook = { call: { ...call, status: 'running' as const }, callId: `call-${++count}` }
        if ((await session()).beforeCall(hook).action === 'stop') return false
        writeFileSync(file, text)
        ;(await session()).afterCall(hook)
        return true
      },
    }
  }

  const start = Date.now() - 14 * MINUTE
  const at = (minutes: number) => start + minutes * MINUTE

  const silent = agent('workbuddy', at(-80))
  silent.does((s) => s.prompt('Check every link in the old posts').start('python check_links.py'))

  const claude = agent('claude-code', at(0))
  claude.does((s) => s.prompt('Upgrade the Markdown renderer and fix what breaks'))
  claude.does((s) => s.at(at(0.6)).edit('package.json').at(at(0.9)).run('pnpm install', { durationMs: 48_000 }))
  claude.does((s) => s.at(at(2.3)).edit('src/render.ts').at(at(2.8)).edit('src/footnotes.ts'))
  claude.does((s) => s.at(at(3.2)).run('pnpm test render', { durationMs: 75_000 }))
  claude.does((s) => s.at(at(5)).conclude('Upgraded. Footnotes needed the new plugin API.\nAll 42 render tests pass.'))

  const codex = agent('codex', at(2))
  const failure = { exitCode: 1, output: 'FAIL archive.test.ts\n  expected 20 posts on the last page, got 21' }
  const success = { output: `${PROGRESS}18 archive specs are green\n${PROGRESS}` }
  codex.does((s) => s.prompt('Paginate the archive, 20 posts to a page'))
  codex.does((s) => s.at(at(3.1)).edit('src/archive.ts').at(at(3.9)).edit('src/pagination.ts'))
  codex.does((s) => s.at(at(4.5)).run('pnpm test archive', { ...failure, durationMs: 95_000 }))
  codex.does((s) => s.at(at(7)).say('The last page counts one post twice.').edit('src/pagination.ts'))
  codex.does((s) => s.at(at(7.6)).run('pnpm test archive', { ...success, durationMs: 80_000 }))
  codex.does((s) => s.at(at(9.8)).edit('src/config.ts'))

  const workbuddy = agent('workbuddy', at(6))
  workbuddy.does((s) => s.prompt('Translate the About page into Chinese'))
  workbuddy.does((s) => s.at(at(7.2)).edit('content/about.zh.md').at(at(8.1)).edit('src/config.ts'))
  workbuddy.does((s) => s.at(at(8.5)).run('pnpm lint', { durationMs: 25_000 }))

  await catchUp(sync)
  await codex.write('src/routes.ts', 'export const routes = [archive]\n')
  const paginated = CONFIG.replace('  author', `${PAGE_SIZE}  author`)
  // Each has changed the file lately, so the gate stops the first try.
  while (!(await codex.write('src/config.ts', paginated)));
  codex.does((s) => s.at(Date.now()).start('pnpm build'))
  claim(sync, codex.caller, { paths: ['src/routes.ts', 'src/archive'], text: 'Adding the archive pages', minutes: 89 })
  await workbuddy.write('src/routes.ts', 'export const routes = [about]\n')
  await workbuddy.write('src/config.ts', CONFIG, 'node scripts/locales.js')
  note(sync, claude.caller, { to: 'user', text: 'Shall I drop the old footnote syntax?' })

  return { sync, agent, silent, claude, codex, workbuddy }
}
