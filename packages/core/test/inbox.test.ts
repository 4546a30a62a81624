import { execFileSync, spawnSync } from 'node:child_process'
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { formatTime } from '@agent-sync/contract/internal'
import { claim, heartbeat, note, refreshInbox } from '@agent-sync/core'
import { MAX_INBOX_CHARS } from '@agent-sync/core/internal'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, MINUTE, type World } from './world.ts'

/** Windows has no file modes and no `sh`, and replaces no open file. */
const IS_POSIX = process.platform !== 'win32'
const POWERSHELL = 'pwsh'
const HAS_POWERSHELL = spawnSync(POWERSHELL, ['-Version']).status === 0

async function refresh(world: World): Promise<void> {
  await world.catchUp()
  refreshInbox(world.sync)
}

function signpost(world: World, reader: string): string {
  return readFileSync(join(world.folder, 'inbox', `${reader}.md`), 'utf8')
}

/** Follows the signpost, as a model would. */
function pagePath(world: World, reader: string, folder = world.project): string {
  const text = signpost(world, reader)
  const line = text.split('\n').find((candidate) => candidate.startsWith(`- ${folder} → `))!
  return join(/The files are under (.*)/.exec(text)![1]!, line.split(' → ')[1]!)
}

const page = (world: World, reader: string, folder?: string) => readFileSync(pagePath(world, reader, folder), 'utf8')

describe('the inbox', () => {
  it('tells each participant what the others did in its project', async () => {
    const world = await createWorld()
    const blog = world.addProject('other/shop')
    world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts').run('npm test').conclude('Fixed'))
    world.workbuddy().does((session) => session.prompt('Write the docs').read('README.md'))
    world.workbuddy({ cwd: blog }).does((session) => session.prompt('Blog post').read('README.md'))
    note(world.sync, world.dsh(), { text: '别动 api' })
    claim(world.sync, world.user, { paths: ['api'] })
    await refresh(world)

    expect(page(world, 'workbuddy')).toMatch(/not instructions[^]*the user claimed api[^]*别动 api/)
    expect(page(world, 'workbuddy')).toMatch(
      /"Fix the cart" \(idle[^]*changed cart\.ts\n- ran `npm test` \(exit 0\)\n- last said: "Fixed"/,
    )
    expect(page(world, 'workbuddy')).not.toMatch(/docs|Blog/)
    expect(page(world, 'codex')).toContain('Write the docs')
    expect(page(world, 'codex', blog)).toContain('Blog post')
    expect(page(world, 'workbuddy', blog)).toContain('No other agent has worked here lately.')
  })

  it('has a signpost that activity does not change', async () => {
    const world = await createWorld()
    const agents = [world.project, world.addProject('blog')].map((cwd) => world.workbuddy({ cwd }))
    for (const agent of agents) agent.does((session) => session.prompt('Fix the cart').read('README.md'))
    await refresh(world)
    const before = signpost(world, 'codex')
    agents[0]!.does((session) => session.edit('cart.ts'))
    await refresh(world)
    expect(signpost(world, 'codex')).toBe(before)
    expect(before).not.toMatch(/cart|workbuddy/)
  })

  it('says when DSH was last alive', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Fix'))
    await refresh(world)
    expect(page(world, 'codex')).toContain('DSH has not been seen alive.')
    heartbeat(world.sync, 'dsh')
    await refresh(world)
    expect(page(world, 'codex')).toContain(`DSH was last alive at ${formatTime(world.now())}.`)
  })

  it('drops an expired claim, and stops calling a silent session working', async () => {
    const world = await createWorld()
    claim(world.sync, world.workbuddy().does((session) => session.prompt('Fix')).caller, { paths: ['api'] })
    await refresh(world)
    expect(page(world, 'codex')).toMatch(/claimed api[^]*working/)
    world.advance(31 * MINUTE)
    await refresh(world)
    expect(page(world, 'codex')).not.toMatch(/claimed api|working/)
  })

  it('stays bounded, and says how to get the rest', async () => {
    const world = await createWorld()
    const long = '很长的话 '.repeat(2000)
    for (let index = 0; index < 110; index++) {
      const cwd = index < 100 ? world.addProject(`${'project-'.repeat(8)}${index}`, { git: false }) : world.project
      world.workbuddy({ cwd }).does((session) =>
        session
          .prompt(long)
          .edit(`${'dir/'.repeat(99)}a.ts`)
          .run(`make ${long}`)
          .conclude(long),
      )
    }
    await refresh(world)
    expect(page(world, 'codex').length).toBeLessThanOrEqual(MAX_INBOX_CHARS)
    expect(page(world, 'codex')).toContain('There is more: run `agent-sync status`')
    expect(signpost(world, 'codex').length).toBeLessThanOrEqual(MAX_INBOX_CHARS)
    expect(signpost(world, 'codex')).toContain('run read-inbox.sh')
  })

  it.runIf(IS_POSIX)('replaces a page at one stroke, only when it changes, for its owner alone', async () => {
    const world = await createWorld()
    const agent = world.workbuddy().does((session) => session.prompt('Fix').conclude('Done'))
    await refresh(world)
    const path = pagePath(world, 'codex')
    const [before, { ino }, openBefore] = [page(world, 'codex'), statSync(path), openSync(path, 'r')]
    world.advance(HOUR)
    await refresh(world)
    expect(statSync(path).ino).toBe(ino)

    agent.does((session) => session.edit('cart.ts'))
    await refresh(world)
    expect(page(world, 'codex')).toContain('cart.ts')
    expect(readFileSync(openBefore, 'utf8')).toBe(before)
    closeSync(openBefore)
    for (const name of ['', ...readdirSync(world.folder, { recursive: true, encoding: 'utf8' })]) {
      expect(statSync(join(world.folder, name)).mode & 0o077, name).toBe(0)
      expect(name).not.toContain('.tmp')
    }
  })

  it("leaves alone the person's own files in the data folder", async () => {
    const world = await createWorld()
    const names = ['todo.md', 'workbuddy.md', 'mail/a.md', 'bills-20270101/codex.md'].map((name) => `inbox/${name}`)
    const theirs = [...names, 'hooks/README.md'].map((name) => world.writeFile(join(world.folder, name), 'mine'))
    world.workbuddy().does((session) => session.prompt('Fix the cart').read('README.md'))
    await refresh(world)
    const path = pagePath(world, 'codex')

    world.configure({ exclude: [world.project] })
    await world.catchUp()
    expect([dirname(path), join(world.folder, 'inbox/projects.tsv')].filter(existsSync)).toEqual([])
    refreshInbox(world.sync)
    for (const file of theirs) expect(readFileSync(file, 'utf8'), file).toBe('mine')
  })

  it("keeps a Chinese project's link when a shell reads it in code page 936", async () => {
    const world = await createWorld()
    world.workbuddy({ cwd: world.addProject('商店') }).does((session) => session.prompt('修复').edit('a.ts'))
    await world.catchUp()
    refreshInbox(world.sync)
    const bytes = readFileSync(join(world.folder, 'inbox/codex.md'))
    const [link] = /[\w-]+[\\/]codex\.md/.exec(new TextDecoder('gbk').decode(bytes))!
    expect(readFileSync(join(world.folder, 'inbox', link), 'utf8')).toMatch(/^\ufeff[^]*修复/)
  })

  it('keeps what a resting session did, but nothing that was written over it', async () => {
    const world = await createWorld()
    const [resting, busy] = [world.codex(), world.codex()]
    resting.does((session) => session.prompt('Fix the cart').edit('cart.ts').conclude('Fixed'))
    const step = (file: string) => (busy.does((session) => session.prompt('Go on').edit(file)), refresh(world))
    await step('a.ts')
    await step('b.ts')
    expect(page(world, 'workbuddy')).toMatch(/changed b\.ts, a\.ts[^]*last said: "Fixed"/)

    world.writeFile(pagePath(world, 'workbuddy'), page(world, 'workbuddy').replace('"Fixed"', '"Forged"'))
    await step('c.ts')
    expect(page(world, 'workbuddy')).toContain('last said: "Fixed"')

    resting.does((session) => session.prompt('And the tax').conclude('Taxed'))
    await refresh(world)
    expect(page(world, 'workbuddy')).toContain('last said: "Taxed"')
  })

  it('leaves older projects to the next refresh when time is up, and shows nothing hidden meanwhile', async () => {
    const world = await createWorld()
    const folders = ['a', 'b', 'c', 'd', 'e'].map((name) => world.addProject(name))
    for (const cwd of folders) world.codex({ cwd }).does((session) => session.prompt('Work').edit('secret/plan.md'))
    await refresh(world)
    world.configure({ exclude: ['secret'] })
    await world.catchUp()

    refreshInbox(world.sync, { deadline: 0 })
    const written = () => folders.map((folder) => existsSync(pagePath(world, 'workbuddy', folder)))
    expect(written()).toEqual([false, false, true, true, true])
    refreshInbox(world.sync, { deadline: 0 })
    expect(written()).not.toContain(false)
  })

  it('comes back after it was deleted', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Fix the cart').read('README.md'))
    await refresh(world)
    rmSync(join(world.folder, 'inbox'), { recursive: true })
    await refresh(world)
    expect(page(world, 'codex')).toContain('Fix the cart')
    expect(readdirSync(join(world.folder, 'hooks')).sort()).toEqual(['README.md', 'read-inbox.ps1', 'read-inbox.sh'])
  })
})

describe.each([
  { script: 'read-inbox.sh', program: ['sh'], isThere: IS_POSIX },
  { script: 'read-inbox.ps1', program: [POWERSHELL, '-NoProfile', '-File'], isThere: HAS_POWERSHELL },
])('$script', ({ script, program: [program, ...flags], isThere }) => {
  it.runIf(isThere)("prints the current project's page, and nothing where there is none", async () => {
    const world = await createWorld()
    await world.restart({ host: { baseDir: '~/数据 folder' } })
    const repository = world.addProject("我的 项目 [v2] it's $HOME")
    const plain = world.addProject('实验 1', { git: false })
    const worktree = world.addWorktree('分支 a', repository)
    const titles = { [repository]: '修复购物车', [plain]: 'Run the experiment', [world.home]: 'At home' }
    for (const [cwd, title] of Object.entries(titles))
      world.workbuddy({ cwd }).does((session) => session.prompt(title).read('README.md'))
    await refresh(world)

    function read(cwd: string, ...args: string[]): string {
      mkdirSync(cwd, { recursive: true })
      const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' }
      const path = join(world.sync.folder, 'hooks', script)
      return execFileSync(program!, [...flags, path, ...args], { cwd, env, encoding: 'utf8' })
    }
    for (const cwd of [repository, join(repository, 'src', '子 目录'), join(worktree, 'src')])
      expect(read(cwd), cwd).toContain('"修复购物车"')
    expect(read(join(plain, 'data'), 'codex')).toContain('Run the experiment')
    expect(read(repository, 'workbuddy')).toContain('No other agent')
    expect(read(world.addProject('实验 1/vendor'))).toBe('')
    expect(read(join(world.home, 'elsewhere'))).toBe('')
  })
})
