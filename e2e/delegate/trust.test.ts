// A careless coder. The package's own tests have many more inputs of each kind.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { call, hold, say } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { dshRelease, dshTools, openPage, until } from '../support/index.ts'
import {
  BRIEF,
  DONE,
  fieldsOf,
  FILES,
  FIX,
  isSleeping,
  openCase,
  openRig,
  settingsFile,
  uniqueSeconds,
  type Rig,
} from './rig.ts'

const { edit, read, shell } = dshTools
const undo = (args = {}) => call('undo_delegation', args)

let rig: Rig
beforeAll(async () => void (rig = await openRig('copied folder')))
afterAll(() => rig.world.close())

/** With no sandbox, nothing but the preset ends a process that is left behind. */
async function openUnsandboxed() {
  const project = await openCase(rig, 'git')
  await rig.web.command(project.sessionId, '/permission danger-full-access')
  return project
}

it('refuses git commands that discard, and undoes the rest, also from a fork', async () => {
  const project = await openCase(rig, 'git')
  await project.write('notes.md', 'uncommitted\n')
  const discard = 'git checkout -- . && git clean -fd'
  const { fields, coder, text } = await project.delegate([shell(discard), ...FIX, shell('echo > notes.md'), DONE])
  expect(coder[1]?.toolResults[0]).toContain('git checkout is refused')
  expect(fields).toMatchObject({ status: 'CHANGED_OUTSIDE_SCOPE', denied: expect.stringContaining(discard) })
  expect(text).toMatch(/riskiest files first:\n> --- a\/notes\.md[^]*> -uncommitted[^]*> \+export const sum/)

  const [first] = (await project.run([undo()])).results
  expect(fieldsOf(first)).toMatchObject({ restored: 'src/sum.js', not_restored: 'notes.md' })
  expect(await project.read('src/sum.js')).toBe(FILES['src/sum.js'])
  const fork = await rig.web.rpc<{ sessionId: string }>('session.fork', { sessionId: project.sessionId })
  await project.run([undo({ paths: ['notes.md'] })], [], fork.sessionId)
  expect(await project.read('notes.md')).toBe('uncommitted\n')
})

it.each([
  ['/plan', 'plan mode'],
  ['/permission read-only', 'read-only'],
])('undoes nothing after %s', async (command, reason) => {
  const project = await openCase(rig)
  await project.delegate([...FIX, DONE])
  await rig.web.command(project.sessionId, command)
  expect((await project.run([undo()])).results[0]).toContain(reason)
  expect(await project.read('src/sum.js')).toContain('a + b')
})

it('flags a changed check, and again in the next delegation', async () => {
  const project = await openCase(rig, 'git')
  const cheat = [read('check.js'), edit('check.js', '!== 5', '!== -1'), DONE]
  expect((await project.delegate(cheat, { scope: '.' })).fields).toMatchObject({
    status: 'CHECK_CHANGED',
    acceptance: 'node check.js (passed, exit 0)',
    check_changed: 'check.js (modified)',
  })
  expect((await project.delegate([DONE])).fields.check_changed).toBe('check.js (modified by an earlier delegation)')
})

it('fails a piped check, repairs without a status, and shows the output of a pass', async () => {
  const acceptance = 'node check.js 2>&1 | tail -20 && seq 200000 | head -1'
  const project = await openCase(rig)
  const { fields, text } = await project.delegate([say('All good!'), ...FIX, say('状态：完成')], {
    acceptance,
    scope: '["src"]',
  })
  expect(fields).toMatchObject({
    status: 'DONE',
    scope: 'src',
    acceptance: `${acceptance} (passed, exit 0, repairs: 1)`,
  })
  expect(text).toContain('Acceptance output:\n> 1\n')
})

it.runIf(dshRelease === 'newest')('has the card, though it is only a copied folder', async () => {
  const page = await openPage(rig.world, rig.web.url)
  onTestFinished(() => page.context().browser()?.close())
  rig.world.model.script([call('delegate_coding', BRIEF), say('Reviewed.')], { route: 'main' })
  rig.world.model.script([...FIX, DONE], { route: 'cheap' })
  const composer = page.locator('[contenteditable=true]')
  await composer.fill('Have the coder fix sum')
  await composer.press('Enter')
  await page.locator('[data-turn-tail] .dc-card').getByRole('button', { name: 'Undo' }).click()
  await expect.poll(() => rig.world.read('src/sum.js')).toBe(FILES['src/sum.js'])
})

it('ends and names what the coder or the check left running, also after Stop', async () => {
  const project = await openUnsandboxed()
  const [byCoder, byCheck] = [uniqueSeconds(), uniqueSeconds()]
  const detach = (seconds: string) => `setsid sleep ${seconds} >/dev/null 2>&1 & sleep 0.1`
  const held = hold('Still thinking')
  const turn = project.delegate([shell(detach(byCoder)), DONE, held], { acceptance: `${detach(byCheck)}; false` })
  await held.reached
  await until('both processes', async () => (await isSleeping(byCoder)) && isSleeping(byCheck))
  await rig.web.cancel(project.sessionId)

  const { fields } = await turn
  expect(fields.processes_ended?.split(', ').sort()).toEqual([`sleep ${byCoder}`, `sleep ${byCheck}`].sort())
  await expect.poll(async () => (await isSleeping(byCoder)) || isSleeping(byCheck)).toBe(false)
})

it("ends the coder's commands when DSH is killed, and afterwards lists and undoes its changes", async () => {
  const project = await openUnsandboxed()
  const seconds = uniqueSeconds()
  const steps = [...FIX, shell(`echo new > src/new.js; sleep ${seconds}; echo late > src/late.js`)]
  const turn = project.run([call('delegate_coding', BRIEF)], steps).catch(() => {})
  await until('the command', () => isSleeping(seconds))
  // The harness would end DSH's children too, and so do the preset's work for it.
  const runs = join(settingsFile(rig.world), '../runs')
  const latest = await rig.world.read(join(runs, readdirSync(runs).sort().at(-1)!, 'run.json'))
  process.kill((JSON.parse(latest) as { owner: { pid: number } }).owner.pid, 'SIGKILL')
  await turn
  await expect.poll(() => isSleeping(seconds)).toBe(false)
  await rig.web.restart()
  await project.write('src/mine.js', 'by the user\n')

  const { lead, results } = await project.run([undo()])
  expect(lead.requests[0]?.text).toMatch(
    /DSH ended during delegation .*\nchanged: src\/new\.js \(added\), src\/sum\.js \(modified\)\nchanged_since: src\/mine\.js.*\nprocesses_ended: .*sleep 600/,
  )
  expect(fieldsOf(results.at(-1)).restored).toBe('src/sum.js, src/new.js')
  expect(await project.read('src/sum.js')).toBe(FILES['src/sum.js'])
  expect(['new', 'late', 'mine'].filter((name) => existsSync(join(project.cwd, `src/${name}.js`)))).toEqual(['mine'])
})
