import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { addDshPlugin, createWorld, dshRelease, pack, setUpCodex, startDshWeb } from '../support/index.ts'
import { codexInbox, installPlugin, PACKAGE, profileFolder, readData, STOPPED } from './rig.ts'

const EXAMPLE = join(import.meta.dirname, '../../examples/dsh-both-plugins/cordis.patch.yml')
const DONE = say('Done.')

it('gates and records the calls of a script, in code mode', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const codex = await setUpCodex(world)
  await codex.run('Retitle the blog', [codex.edit('README.md', '# Blog', '# Journal'), say('Retitled.')])
  const web = await startDshWeb(world)
  const code = "await tools.bash({ command: 'echo script >> README.md', description: 'Append' })"
  const script = call('run_code', { code, description: 'Append a line' })

  const chat = await web.createSession({ agentPreset: dshRelease === 'newest' ? 'ptc' : 'code' })
  const { toolResults } = await web.run(chat, 'Append a line', [script, script, DONE])

  expect(toolResults[0]).toContain(STOPPED)
  expect(await world.read('README.md')).toBe('# Journal\nscript\n')
  await web.stop()
  expect(await codexInbox(world)).toContain('changed README.md')
})

it('works when unpacked into the profile by hand, with titles and in the minimal preset', async () => {
  const world = await createWorld()
  const profile = profileFolder(world, 'web')
  await world.run('dsh', ['--profile', 'web', '--dump-config'])
  await world.run('tar', ['-xzf', await pack('dsh-plugin'), '-C', world.root])
  await cp(join(world.root, 'package'), join(profile, 'node_modules', PACKAGE), { recursive: true })
  await world.write(join(profile, 'cordis.patch.yml'), await world.read(join(world.root, 'package/cordis.patch.yml')))
  const web = await startDshWeb(world)

  const minimal = await web.createSession({ agentPreset: 'minimal' })
  await web.run(minimal, 'Run the check', [
    ...['node -e "process.exit(5)"', 'printf "[exit code: %s]\\nok\\n" 3', 'exit 8'].map((command) =>
      call('bash', { command }),
    ),
    DONE,
  ])
  await web.rpc('session.rename', { sessionId: minimal, title: 'Nightly check' })
  const { toolResults } = await web.run(await web.createSession(), 'What ran?', [
    call('agent_target'),
    call('agent_chat', { kinds: ['command'] }),
    DONE,
  ])

  expect((await readData(world, 'boot.json')).state).toBe('running')
  expect(toolResults[0]).toContain('"Nightly check"')
  expect(toolResults[1]).toMatch(/\[exit 8\].*\[exit 0\].*\[exit 5\]/s)
})

it("beside delegate-coder, shows the coder's work as its lead's and never sets the two against each other", async () => {
  const world = await createWorld({
    files: {
      'src/sum.js': 'exports.sum = (a, b) => a - b\n',
      'check.js': "require('assert').equal(require('./src/sum').sum(2, 3), 5)\n",
    },
  })
  await installPlugin(world, 'web')
  await addDshPlugin(world, 'web', await pack('delegate-coder'))
  const example = (await world.read(EXAMPLE))
    .replace('deepseek-official', 'cheap')
    .replace('deepseek-v4-flash', 'small')
  await world.write(join(profileFolder(world, 'web'), 'cordis.patch.yml'), example)
  const codex = await setUpCodex(world)
  const web = await startDshWeb(world, { settings: { 'agent-presets': { default: 'dual-ai' } } })
  const lead = await web.createSession()

  const coder = world.model.script(
    [
      async () => {
        await codex.run('Look at the blog', [say('The blog looks fine.')])
        return web.shell("sed -i 's/a - b/a + b/' src/sum.js")
      },
      web.write('src/notes.md', 'fixed\n'),
      say('Fixed.\nSTATUS: DONE'),
    ],
    { route: 'cheap' },
  )
  const turn = await web.run(lead, 'Fix the sum', [
    web.shell('echo "// lead" >> src/sum.js'),
    call('delegate_coding', { task: 'Make sum add.', scope: ['src'], acceptance: 'node check.js' }),
    web.shell('echo reviewed >> src/notes.md'),
    DONE,
  ])
  const seen = await web.run(await web.createSession(), 'What happened?', [
    call('agent_target'),
    call('agent_handoff', { fileTarget: lead }),
    DONE,
  ])

  expect(turn.toolResults[1]).toContain('DONE')
  expect(await world.read('src/notes.md')).toBe('fixed\nreviewed\n')
  expect(turn.text).not.toContain(STOPPED)
  expect(turn.text).toContain('Look at the blog')
  expect(coder.requests).toHaveLength(3)
  expect(coder.requests.at(-1)?.text).not.toContain('<agent-sync>')
  expect(seen.toolResults[0]?.match(/^- dsh .*/gm)).toEqual([expect.stringContaining('1 sub-agent')])
  for (const work of ['src/notes.md', 'node check.js']) expect(seen.toolResults[1]).toContain(work)
})
