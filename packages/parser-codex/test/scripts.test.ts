import { describe, expect, it } from 'vitest'
import { call, event, item, only, read, recording, result, rollout, upTo } from './read.ts'

const COMPLETED = 'Script completed\nWall time 0.1 seconds\nOutput:\n'
const failed = (error: string) => `Script failed\nWall time 0.1 seconds\nOutput:\nScript error:\n${error}`
const PLAN = 'await tools.update_plan({ plan: [{ step: "A", status: "pending" }] });'

function run(source: string, output = COMPLETED, prompt = event('user_message', { message: 'Go' })) {
  return read(rollout([prompt, call('a', 'exec', source), result('a', output)]))
}

function steps(source: string, output?: string): (string | undefined)[] {
  const plans = only('plan', run(source, output)).filter(({ status }) => status === 'done')
  return plans.flatMap(({ items }) => items.map(({ text }) => text))
}

describe('a script', () => {
  it('runs across a wait, until it really ends', () => {
    const file = recording('codex/0.177.4-codemode')
    const script = (text: string) => only('tool', read(text)).find((tool) => tool.text?.includes('sleep 2'))
    expect(script(upTo(file, '{\\"cell_id\\":'))).toMatchObject({ script: true, status: 'running' })
    expect(script(file)).toMatchObject({ status: 'done', ts: Date.parse('2027-01-02T17:01:09.774Z') })
  })

  it('ends when it is terminated or interrupted', () => {
    const scripts = only('tool', read(recording('codex/0.177.4-codemode-faults')))
    expect(scripts.filter(({ status }) => status === 'running')).toEqual([])
    expect(scripts.find(({ text }) => text?.includes('setTimeout'))).toMatchObject({ status: 'failed' })
  })

  it('runs on when only its wait is refused', () => {
    const yielded = [
      call('a', 'exec', 'slow()'),
      result('a', 'Script running with cell ID 1\nWall time 1 seconds\nOutput:\n'),
    ]
    const file = rollout([
      ...yielded,
      call('b', 'wait', { cell_id: '1' }),
      result('b', 'failed to parse function arguments'),
    ])
    expect(only('tool', read(file))).toMatchObject([{ status: 'running' }])
  })

  it.each(['"', "'\\", '/*', '`\\n', '[', 'const a=[', 'tools.update_plan({plan:['])(
    'is read in spite of many a %s',
    (piece) => {
      expect(only('tool', run(PLAN + piece.repeat(900_000 / piece.length)))).toMatchObject([{ status: 'done' }])
    },
  )
})

describe('a plan in a script', () => {
  it.each([
    ["tools.update_plan({explanation:'x', plan:[{status:'pending','step':`A`},],})", ['A']],
    ['const plan = [/* first */ {"step":"\\u4e2d" + \'\\\'\'}]\nawait tools.update_plan({ plan })', ["中'"]],
    [`for (const x of y) { f(x) }\n${PLAN}`, ['A']],
    [`try { ${PLAN} } catch {}`, ['A']],
    [`if (false) ${PLAN}`, []],
    [`const later = async () => { ${PLAN} }`, []],
    [`// ${PLAN}\ntext('${PLAN}')`, []],
    ['tools.update_plan({ plan: [{ step: `Fix ${name}` }] })', []],
    ['const plan = [{ step: "A" }]; plan.pop(); tools.update_plan({ plan })', []],
  ])('is read from %j', (source, expected) => {
    expect(steps(source)).toEqual(expected)
  })

  it('stands if the script failed after it, but not if it may never have been set', () => {
    expect(steps(`${PLAN} await tools.apply_patch("x")`, failed('apply_patch verification failed'))).toEqual(['A'])
    expect(steps(`await tools.apply_patch("x"); ${PLAN}`, failed('apply_patch verification failed'))).toEqual([])
    expect(steps(PLAN, failed('TypeError: tools.update_plan is not a function'))).toEqual([])
  })

  it('stands if a hook refused a later call', () => {
    expect(steps(`${PLAN} await tools.apply_patch("x")`, failed('Command blocked by PreToolUse hook: no'))).toEqual([
      'A',
    ])
  })
})

describe('commands in a script', () => {
  const source = 'await tools.exec_command({ cmd: "npm test" })'

  it('are recovered from a legacy file where they are certain, without exit codes', () => {
    const commands = only('command', read(recording('codex-lossy/0.145.0-codemode')))
    expect(commands.map(({ command }) => command)).toEqual(['node test.js', 'bash migrate.sh', 'sleep 2; echo built'])
    expect(commands.filter(({ exitCode }) => exitCode !== undefined)).toEqual([])
  })

  it('are recovered after migration, but never where items log them', () => {
    const prompt = (id: string) => item('UserMessage', { id, content: [{ text: 'Go' }] })
    expect(only('command', run(source, COMPLETED, prompt('item-1')))).toMatchObject([{ command: 'npm test' }])
    expect(only('command', run(source, COMPLETED, prompt('01a2d759')))).toEqual([])
  })

  it('did not run if a hook refused them', () => {
    expect(only('command', run(source, failed('Command blocked by PreToolUse hook: no')))).toMatchObject([
      { status: 'denied' },
    ])
  })
})
