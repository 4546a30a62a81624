import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { openProcessTable } from '@agent-sync/workspace/processes'
import { assert, describe, expect, it, onTestFinished } from 'vitest'
import { createFolder, isWindows, tempFolder } from './project.ts'

const ENTRY = new URL('../src/processes/index.ts', import.meta.url).href
const WAIT = 'console.log(process.pid); setInterval(() => {}, 1000)'
const POLL = { timeout: 30_000 }
const env = { HOME: process.env.HOME, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` }

/** Runs a command in a process group of its own, and waits for the pid that it prints. */
async function start(command: string, cwd: string) {
  const shell = spawn('bash', ['--norc', '-c', command], { cwd, env, detached: true })
  const stop = () => void spawnSync('bash', ['--norc', '-c', `kill -9 -- -${shell.pid}`])
  onTestFinished(stop)
  const [output] = await once(shell.stdout, 'data')
  return { pid: Number(String(output)), stop }
}

it('knows this process', () => {
  const table = openProcessTable()
  expect(table.liveness(JSON.parse(JSON.stringify(table.identify())))).toBe('alive')
})

// Linux has `ps` and `lsof` too, so the code for macOS runs there.
const hasTools = existsSync('/bin/ps') && existsSync('/usr/bin/lsof')
const PLATFORMS: NodeJS.Platform[] = process.platform === 'linux' && hasTools ? ['linux', 'darwin'] : [process.platform]

describe.skipIf(isWindows).for(PLATFORMS)('as on %s', (platform) => {
  const table = () => openProcessTable(platform)

  it('tells a live process from one that ended, and from the next with its pid', async () => {
    const { pid, stop } = await start('node wait.js', createFolder({ 'wait.js': WAIT }).root)
    const id = table().identify(pid)!
    expect([table().liveness(id), table().liveness({ ...id, start: '1' })]).toEqual(['alive', 'dead'])
    stop()
    await expect.poll(() => table().liveness(id), POLL).toBe('dead')
  })

  it('says nothing of another machine', () => {
    const far = { pid: 4_000_000, start: '1', machine: 'other', boot: 'other' }
    expect([table().liveness(far), table().liveness({ ...far, boot: undefined })]).toEqual(['unknown', 'unknown'])
    expect(table().findCommand({ command: 'make', cwd: '/', sinceMs: 0, host: far })).toEqual({ state: 'unknown' })
  })

  it('finds the host past shells and launchers', () => {
    const { root } = createFolder({
      'hook.mjs': `import { openProcessTable } from '${ENTRY}'; console.log(JSON.stringify(openProcessTable('${platform}').findHost()))`,
      'shim.cjs':
        "require('child_process').spawnSync('node', ['--conditions=@agent-sync/source', ...process.argv.slice(2)], { stdio: 'inherit' })",
    })
    const command = `sh -c 'env node shim.cjs hook.mjs hook codex; true'; true`
    expect(JSON.parse(execFileSync('bash', ['--norc', '-c', command], { cwd: root, env, encoding: 'utf8' }))).toEqual(
      table().identify(),
    )
  })

  it.for([
    ['node wait.js --name "中 文"'],
    ['cd sub && LR=1 nohup node ../wait.js --lr 0.1 2>err.log &'],
    ['node wait.js $HOME 2>&1 | cat'],
    ['chmod +x run && ./run fast'],
    ['node wait.js "$HOME"', `true && eval 'node wait.js "$HOME"' < /dev/null && pwd`],
  ])('finds the process of %s, until it ends', async ([command, wrapped = command]) => {
    const { root } = createFolder({ 'wait.js': WAIT, run: `#!/usr/bin/env node\n${WAIT}`, 'sub/a': '' })
    const query = { command: command!, cwd: root, sinceMs: Date.now(), host: table().identify() }
    const { stop } = await start(wrapped!, root)
    const found = table().findCommand(query)
    assert(found.state === 'alive')
    stop()
    await expect.poll(() => table().liveness(found.process), POLL).toBe('dead')
    await expect.poll(() => table().findCommand(query), POLL).toEqual({ state: 'dead' })
  })

  it('takes no other arguments, folder or earlier run for the command', async () => {
    const { root } = createFolder({ 'wait.js': WAIT })
    const query = { command: 'node wait.js --lr 1', cwd: root, sinceMs: Date.now() - 60_000, host: table().identify() }
    await start(`${query.command}; true`, root)
    const others = [
      {},
      { command: 'node wait.js' },
      { command: 'node wait.js --lr 2' },
      { cwd: tempFolder() },
      { sinceMs: Date.now() + 60_000 },
    ]
    expect(others.map((other) => table().findCommand({ ...query, ...other }).state)).toEqual([
      'alive',
      'dead',
      'dead',
      'dead',
      'dead',
    ])
  })

  it('does not call a command dead that may have renamed itself', async () => {
    const { root } = createFolder({ 'serve.js': `process.title = 'server'; ${WAIT}` })
    await start('node serve.js &', root)
    expect(table().findCommand({ command: 'node serve.js &', cwd: root, sinceMs: Date.now() }).state).toBe('unknown')
  })
})

describe.runIf(process.platform === 'linux')('on Linux', () => {
  it('knows that a reboot ends every process, and cannot see into another namespace', () => {
    const table = openProcessTable()
    const id = table.identify()!
    expect([table.liveness({ ...id, boot: 'earlier' }), table.liveness({ ...id, namespace: 'pid:[1]' })]).toEqual([
      'dead',
      'unknown',
    ])
  })

  it('takes a process that nobody has waited for as dead', async () => {
    const { pid } = await start('node wait.js & exec sleep 100', createFolder({ 'wait.js': WAIT }).root)
    const id = openProcessTable().identify(pid)!
    process.kill(pid, 'SIGKILL')
    await expect.poll(() => openProcessTable().liveness(id), POLL).toBe('dead')
    expect(existsSync(`/proc/${pid}`)).toBe(true)
  })
})
