import { rm } from 'node:fs/promises'
import { call, cutOff, fail, hold, say, together } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest'
import { dshTools, type World } from '../support/index.ts'
import {
  BRIEF,
  CHEAP,
  configure,
  DONE,
  fieldsOf,
  FIX,
  isSleeping,
  uniqueSeconds,
  openCase,
  openRig,
  outputLimitOf,
  settingsFile,
  type Rig,
} from './rig.ts'

const { read, shell } = dshTools
const setModel = (route: string) => call('set_coding_model', { route })

function providers({ model }: World) {
  const at = (route: string) => ({ baseURL: `${model.url(route)}/v1`, apiKeyEnv: 'SCRIPTED_KEY' })
  const custom = (route: string, id: string) => ({ ...at(route), api: 'openai-completions', models: [{ id }] })
  return {
    'llm-pi-ai': {
      providers: {
        main: custom('main', 'big'),
        cheap: custom('cheap', 'small'),
        other: custom('cheap', 'vendor/tiny'),
        keyless: { ...custom('cheap', 'small'), apiKeyEnv: 'UNSET_KEY' },
        groq: at('cheap'),
        openai: { baseURL: `${model.url('cheap')}/v1` },
      },
    },
  }
}

let rig: Rig
beforeAll(async () => void (rig = await openRig('copied folder', providers)))
beforeEach(() => configure(rig.world, CHEAP))
afterAll(() => rig.world.close())

async function caseWith(settings: object) {
  await configure(rig.world, { ...CHEAP, ...settings })
  return openCase(rig)
}

it.each([
  ['NO_STATUS', say('All finished!'), 'without a STATUS line'],
  ['FAILED', say('Too hard.\nSTATUS: FAILED'), 'could not do the task'],
  ['CUT_OFF', cutOff('STATUS: DONE\nand then I'), 'limit of 65536 tokens'],
  ['MODEL_ERROR', fail(401, 'Bad key'), 'AUTH'],
])('says %s, even though the work passes', async (status, last, cause) => {
  const { fields } = await (await openCase(rig)).delegate([...FIX, last])
  expect(fields).toMatchObject({ status, cause: expect.stringContaining(cause), changed: 'src/sum.js (modified)' })
})

it('says that nothing was verified when there is no command', async () => {
  const { fields } = await (await openCase(rig)).delegate([...FIX, DONE], { acceptance: null })
  expect(fields).toMatchObject({ status: 'UNVERIFIED', acceptance: 'none given, so nothing was verified' })
})

it('stops at the step limit', async () => {
  const { fields, coder } = await (await caseWith({ maxSteps: 2 })).delegate([...FIX, DONE])
  expect(fields).toMatchObject({ status: 'STEP_LIMIT', cause: expect.stringContaining('2 steps') })
  expect(coder).toHaveLength(2)
})

it('stops at the time limit', async () => {
  const { fields } = await (await caseWith({ timeoutMs: 500 })).delegate([hold('Thinking')])
  expect(fields).toMatchObject({ status: 'TIME_LIMIT', cause: expect.stringContaining('timeoutMs') })
})

it('gives acceptance a time limit of its own', async () => {
  const project = await caseWith({ acceptanceTimeoutMs: 300, maxRepairs: 0 })
  const seconds = uniqueSeconds()
  const { fields, lead } = await project.delegate([DONE], { acceptance: `trap "exit 0" TERM; sleep ${seconds}` })
  await expect.poll(() => isSleeping(seconds)).toBe(false)
  expect(lead.requests).toHaveLength(2)
  expect(fields.status).toBe('ACCEPTANCE_FAILED')
  expect(fields.acceptance).toContain('(failed, timed out after 0.3 s)')
})

it('does not hold what acceptance builds against the coder', async () => {
  const { fields } = await (await openCase(rig)).delegate([shell('ls'), ...FIX, DONE], { acceptance: 'touch built.js' })
  expect(fields).toMatchObject({ status: 'DONE', changed_by_acceptance: 'built.js (added)' })
})

it('says where it could not check', async () => {
  const project = await openCase(rig)
  await rig.web.command(project.sessionId, '/permission danger-full-access')
  const { fields } = await project.delegate([shell('ls'), ...FIX, DONE])
  expect(fields.unchecked).toContain('everything outside the workspace')
})

it.each([
  [{ scope: undefined }, 'list the files'],
  [{ scope: ['../elsewhere'] }, 'outside the workspace'],
  [{ scope: ['!test'] }, 'only excludes'],
  [{ task: ' ' }, 'task'],
])('refuses the brief %j', async (brief, cause) => {
  const { fields, coder } = await (await openCase(rig)).delegate([DONE], brief)
  expect(fields).toMatchObject({ status: 'REFUSED', cause: expect.stringContaining(cause) })
  expect(coder).toEqual([])
})

it('treats a template in the task as text', async () => {
  const { fields, coder } = await (await openCase(rig)).delegate([...FIX, DONE], { task: 'Keep {{name}}\nstatus: X' })
  expect(fields).toMatchObject({ status: 'DONE', task: 'Keep {{name}} status: X' })
  expect(coder[0]?.text).toContain('Keep {{name}}')
})

it('offers the models that have a key, tries none by itself, and keeps one choice for new sessions', async () => {
  await rm(settingsFile(rig.world))
  const project = await openCase(rig)
  const { fields, coder } = await project.delegate([DONE])
  expect(fields).toMatchObject({
    model: 'xiaomi/mimo-v2.5',
    status: 'UNKNOWN_ROUTE',
    choices: expect.stringMatching(/^main\/big, cheap\/small, other\/vendor\/tiny, groq/),
    next: expect.stringMatching(/set_coding_model with asDefault/),
  })
  expect(fields.choices).not.toMatch(/keyless|openai\/gpt-4|deepseek-official/)
  expect(coder).toEqual([])

  await project.run([call('set_coding_model', { route: 'cheap/small', asDefault: true })])
  const next = await (await openCase(rig)).delegate([...FIX, DONE])
  expect(next.fields).toMatchObject({ model: 'cheap/small', status: 'DONE' })
})

it('says at once that a chosen provider has no key', async () => {
  const routes = ['keyless/small', 'deepseek-official/deepseek-v4-pro', 'openai/gpt-4o']
  const { results } = await (await openCase(rig)).run(routes.map(setModel))
  expect(results).toEqual([
    expect.stringMatching(/^Error: .*has no key .*UNSET_KEY is not set\. The coder stays cheap\/small/),
    expect.stringMatching(/^Error: .*DEEPSEEK_API_KEY is not set/),
    expect.stringContaining('OPENAI_API_KEY is not set'),
  ])
})

it.each([
  ['keyless', 'small'],
  ['openai', 'gpt-4o'],
])('reports the missing key of %s', async (provider, model) => {
  const { fields } = await (await caseWith({ provider, model })).delegate([DONE])
  expect(fields).toMatchObject({ status: 'MISSING_KEY', cause: expect.stringContaining(provider) })
})

it("caps maxTokens by the limit in DSH's catalog", async () => {
  const { coder } = await (
    await caseWith({ provider: 'groq', model: 'llama-3.3-70b-versatile' })
  ).delegate([...FIX, DONE])
  expect(outputLimitOf(coder[0])).toBe(32_768)
})

it('keeps the scopes of two sessions apart while both coders run', async () => {
  const [first, second] = [await openCase(rig), await openCase(rig)]
  const held = hold('Waiting', dshTools.write('docs/a.md', ''))
  const firstTurn = first.delegate([held, ...FIX, DONE])
  await held.reached
  const other = await second.delegate([dshTools.write('docs/a.md', ''), DONE], { scope: 'docs', acceptance: 'true' })
  held.release()

  expect(other.fields).toMatchObject({ status: 'DONE', changed: 'docs/a.md (added)' })
  expect((await firstTurn).fields).toMatchObject({ status: 'DONE', denied: 'write docs/a.md (outside the scope)' })
})

it('holds a chosen route for one session, across a restart and a fork', async () => {
  const project = await openCase(rig)
  const shown = async (session: string) =>
    fieldsOf((await project.run([setModel('show')], [], session)).results[0]).model

  const chosen = await project.run(
    [together(setModel('other/vendor/tiny'), setModel('other/typo'), call('delegate_coding', BRIEF))],
    [DONE, read('check.js'), ...FIX, DONE],
  )
  expect(fieldsOf(chosen.results[2])).toMatchObject({ model: 'other/vendor/tiny', status: 'DONE' })
  expect(new Set(chosen.coder.map(({ model }) => model))).toEqual(new Set(['vendor/tiny']))
  expect(chosen.lead.requests.map(({ model }) => model)).toEqual(['big', 'big'])

  await rig.web.restart()
  const fork = await rig.web.rpc<{ sessionId: string }>('session.fork', { sessionId: project.sessionId })
  expect(await shown(fork.sessionId)).toBe('other/vendor/tiny')
  expect(await shown(await rig.web.createSession())).toBe('cheap/small')

  await project.run([setModel('default')], [], fork.sessionId)
  expect(await shown(fork.sessionId)).toBe('cheap/small')
  expect(await shown(project.sessionId)).toBe('other/vendor/tiny')
})
