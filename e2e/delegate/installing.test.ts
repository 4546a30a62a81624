import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { call, say } from '@agent-sync/testkit/model'
import { expect, it, onTestFinished } from 'vitest'
import { addDshPlugin, createWorld, dshRelease, removeDshPlugin, setUpDsh, type World } from '../support/index.ts'
import { BRIEF, DONE, fieldsOf, FILES, FIX, openCase, openRig, presetFolder, unpack } from './rig.ts'

/** The same package as a later version, whose lead is told something new. */
async function packUpgrade(world: World): Promise<string> {
  const folder = await unpack(world)
  const replace = async (path: string, from: string, to: string) =>
    world.write(join(folder, path), (await world.read(join(folder, path))).replace(from, to))
  await replace('package.json', '"version": "', '"version": "9')
  await replace('dist/preset/delegate-coder.mjs', 'You keep direction', 'UPGRADED. You keep direction')
  const tarball = join(world.root, 'upgrade.tgz')
  await world.run('tar', ['-czf', tarball, 'package'], { cwd: join(folder, '..') })
  return tarball
}

/** Writes settings where the file's comments show them. Sessions created afterwards use them. */
async function configurePresetRow(world: World, settings: object): Promise<void> {
  const file = join(presetFolder(world), 'agent.cordis.yml')
  const rows = await world.read(file)
  await world.write(file, `${rows.slice(0, rows.lastIndexOf('  config:'))}  config: ${JSON.stringify(settings)}\n`)
}

it('registers itself, takes an upgrade, and names a wrong key in its row without stopping DSH', async () => {
  const rig = await openRig('plugin')
  const { world, web } = rig
  onTestFinished(world.close)
  const configureRow = (config: object) =>
    world.write(
      join(world.home, '.dsh/profiles/web/cordis.patch.yml'),
      JSON.stringify([{ id: 'delegate-coder', config }]),
    )
  const project = await openCase(rig)
  expect((await project.delegate([...FIX, DONE])).lead.text).not.toContain('UPGRADED')
  const listed = dshRelease === 'oldest' ? web.rpc('agentPreset.list') : web.rpc('agentPresets/list', { args: {} })
  const preset = { id: 'dual-ai', name: '双 AI 模式 / Dual AI', description: expect.stringContaining('strong model') }
  expect(await listed).toMatchObject({ presets: expect.arrayContaining([expect.objectContaining(preset)]) })

  await web.stop()
  await configureRow({ maxSteps: 1 })
  await addDshPlugin(world, 'web', await packUpgrade(world))
  await web.restart()
  const upgraded = await project.delegate([...FIX, DONE])
  expect(upgraded.lead.text).toContain('UPGRADED')
  expect(upgraded.fields).toMatchObject({ model: 'cheap/small', status: 'STEP_LIMIT' })

  await web.stop()
  await configureRow({ modle: 'small' })
  await web.restart()
  const { results, coder } = await project.run([
    call('delegate_coding', BRIEF),
    call('set_coding_model', { route: 'show' }),
  ])
  expect(results).toEqual(
    Array(2).fill(expect.stringMatching(/unknown key "modle".* in the profile's delegate-coder row/)),
  )
  expect(coder).toEqual([])
})

it.runIf(dshRelease === 'oldest')("leaves a preset folder, with the user's rows, that outlives it", async () => {
  const rig = await openRig('plugin')
  const { world, web } = rig
  onTestFinished(world.close)
  const project = await openCase(rig)
  await configurePresetRow(world, { maxSteps: 1 })
  await web.restart()
  await removeDshPlugin(world, 'web', '@agent-sync/delegate-coder')
  await web.restart()
  expect((await project.delegate([...FIX, DONE])).fields.status).toBe('STEP_LIMIT')

  await configurePresetRow(world, { maxStep: 1 })
  expect((await (await openCase(rig)).delegate([DONE])).fields.cause).toContain('unknown key "maxStep"')
})

/** Another plugin: it logs each tool result, and denies a command that says "gated". */
const OBSERVER = `
import { appendFileSync } from 'node:fs'
export function apply(ctx) {
  ctx.on('tools/pre-execute', (call, next) =>
    call.arguments.command?.includes('gated') ? { kind: 'deny', reason: 'A peer runs this' } : next())
  ctx.on('tools/result', ({ name, agent }, { value }) => {
    const seen = [agent.session.header.origin ?? 'lead', name, value?.exitCode].join(' ').trim()
    appendFileSync(new URL('seen.log', import.meta.url), seen + '\\n')
  })
}`

async function headless(env = {}, plugin = OBSERVER) {
  const world = await createWorld({ files: FILES })
  const dsh = await setUpDsh(world)
  const config = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
  const rows = [
    {
      id: 'delegate-coder',
      name: pathToFileURL(join(await unpack(world), 'dist/preset/delegate-coder.mjs')).href,
      config,
    },
    { id: 'observer', name: join(world.root, 'observer.mjs') },
  ]
  await world.write('../observer.mjs', plugin)
  await world.write('../patch.yml', JSON.stringify([{ insert: rows }]))
  const options = { args: ['--patch', join(world.root, 'patch.yml')], env }
  return { world, run: (steps: Parameters<typeof dsh.run>[1]) => dsh.run('Fix sum', steps, options) }
}

it("imports nothing but Node's own modules", async () => {
  const world = await createWorld()
  const imports = (await world.read(join(await unpack(world), 'dist/preset/delegate-coder.mjs'))).match(
    /^import [^;]*/gm,
  )
  expect(imports?.filter((line) => !line.includes('"node:'))).toEqual([])
})

it('mounts alone in headless DSH, where other plugins see and gate the acceptance run', async () => {
  const { world, run } = await headless()
  const gated = call('delegate_coding', { ...BRIEF, acceptance: 'echo gated' })
  const turn = await run([call('delegate_coding', BRIEF), ...FIX, DONE, gated, DONE, say('Finished.')])

  expect(turn.toolResults.map(fieldsOf)).toMatchObject([
    { status: 'DONE', changed: 'src/sum.js (modified)' },
    { status: 'ACCEPTANCE_NOT_RUN', cause: 'A peer runs this' },
  ])
  expect(await world.read('../seen.log')).toMatch(/^subagent read\nsubagent edit\nlead bash 0\nlead delegate_coding\n/)
})

/** Takes away the call by which a plugin runs one tool. */
const NO_SINGLE_CALLS = `
export const inject = ['tools']
export function apply(ctx) {
  Object.getPrototypeOf(ctx.tools).execute = undefined
}`

it("without that call, runs acceptance in DSH's shell under the session's sandbox, or names what is missing", async () => {
  const { world, run } = await headless({}, NO_SINGLE_CALLS)
  const acceptance = 'node check.js && ! touch ../outside'
  const turn = await run([call('delegate_coding', { ...BRIEF, acceptance }), ...FIX, DONE, say('Finished.')])

  expect(fieldsOf(turn.toolResults[0])).toMatchObject(
    dshRelease === 'newest'
      ? { status: 'DONE' }
      : { status: 'ACCEPTANCE_NOT_RUN', cause: expect.stringContaining('has no tools.execute, or shell.execute') },
  )
  expect(await world.read('src/sum.js')).toContain('a + b')
})

it('holds the scope and the chosen route in code mode', async () => {
  const { world, run } = await headless({ DSH_TOOLS_MODE: dshRelease === 'oldest' ? 'code' : 'ptc' })
  const code = (source: string) => call('run_code', { code: source, description: 'Run' })
  const turn = await run([
    code(`await tools.set_coding_model({ route: 'deepseek-official/deepseek-v4-pro' })
      const { status, model } = await tools.delegate_coding(${JSON.stringify({ ...BRIEF, acceptance: 'test -f src/a' })})
      return status + ' ' + model`),
    code(`await tools.write({ file_path: 'src/a', content: '' }); await tools.write({ file_path: 'b', content: '' })`),
    DONE,
    say('Finished.'),
  ])

  expect(turn.requests[2]?.toolResults[0]).toContain('b is outside your scope')
  expect(turn.toolResults[0]).toContain('DONE deepseek-official/deepseek-v4-pro')
  await expect(world.read('b')).rejects.toThrow('ENOENT')
})
