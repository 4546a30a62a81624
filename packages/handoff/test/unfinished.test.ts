import { describe, expect, it } from 'vitest'
import {
  briefOf,
  conclude,
  CWD,
  edit,
  MINUTE_MS,
  prompt,
  run,
  session,
  start,
  START_MS,
  type Step,
  turn,
} from './session.ts'

const DAYS_LATER = { nowMs: START_MS + 7200 * MINUTE_MS }

describe('failures', () => {
  const standing = (steps: Step[]) => briefOf(steps).unfinished.filter((item) => item.kind === 'failed-command')

  it.each<[string, Step[], string[]]>([
    ['one that was never run again', [run('npm test', 1), run('npm run lint')], ['npm test']],
    ['one that passed later', [run('npm test', 1), run('npm test')], []],
    ['one that passed in other words', [run('npm test', 1), run(`cd ${CWD} && npm run test 2>&1`)], []],
    ['one that passed in another folder', [run('npm test', 1), run('cd api && npm test')], ['npm test']],
    ['one that broke again', [run('npm test', 1), run('npm test'), run('npm test', 1)], ['npm test']],
    ['one that failed twice in other words', [run('npm test', 1), run('npm run test', 1)], ['npm run test']],
    ['one whose rerun has not ended', [run('npm test', 1), start('npm test')], ['npm test']],
    ['a chain of which one part passed', [run('make && npm test', 1), run('make')], ['make && npm test']],
    ['a chain of which all parts passed', [run('make && npm test', 1), run('make'), run('npm test')], []],
    [
      'a failure behind a pipe',
      [run('go test ./... 2>&1 | tail -20', 0, 'FAIL\tshop')],
      ['go test ./... 2>&1 | tail -20'],
    ],
    ['a part of a suite that then passed', [run('pytest tests/a.py::b', 1), run('pytest')], []],
    ['a test of a file that then passed', [run('pytest tests/a.py::b', 1), run('pytest tests/a.py')], []],
    ['a file when another passed', [run('pytest tests/a.py', 1), run('pytest tests/b.py')], ['pytest tests/a.py']],
    ['a suite when another passed', [run('npm run test:e2e', 1), run('npm test')], ['npm run test:e2e']],
    ['one that showed no failure after an edit', [run('npm test', 1), edit('a'), run('npm test | tail')], []],
    ['a typo', [run('pytets', 127)], []],
    ['an abandoned attempt', [run('curl -f localhost/a', 22), run('node fetch.js')], []],
    ['a command that the work ended on', [run('node migrate.js', 3), run('ls')], ['node migrate.js']],
    ['a search that found nothing', [run('grep -rn old src', 1), run('npm test | grep -E "a|b"', 1)], []],
    ['a look at a missing file', [run('cat nope.txt', 1), run('ls nope', 2)], []],
    ['a denied command', [{ kind: 'command', status: 'denied', command: 'make' }], []],
    ['a time-out', [{ kind: 'command', status: 'failed', command: 'make' }], ['make']],
  ])('judges %s', (_, steps, expected) => {
    expect(standing(steps).map(({ command }) => command)).toEqual(expected)
  })

  it.each(['npm test 2>&1 | tail -5', 'npm test || true', 'npm test; echo done', 'npm test | tee log', 'npm test &'])(
    'takes exit 0 of `%s` for no proof',
    (command) => {
      expect(standing([run('npm test', 1), run(command)])).toMatchObject([{ command: 'npm test', rerunUnclear: true }])
    },
  )

  it('gives the output, and whether files changed since', () => {
    expect(standing([run('make', 2, 'no rule'), edit('Makefile'), run('npm test', 1)])).toMatchObject([
      { command: 'npm test', editedSince: false },
      { command: 'make', exitCode: 2, output: 'no rule', editedSince: true },
    ])
  })

  it('lists an edit that never went through', () => {
    expect(briefOf([edit('a', 'failed'), edit('a'), edit('b', 'denied')]).unfinished).toMatchObject([
      { kind: 'failed-edit', path: `${CWD}/b`, denied: true },
    ])
  })
})

describe('the last turn', () => {
  it('is unfinished when it was interrupted, failed or went quiet', () => {
    expect(briefOf([prompt('Go'), turn('aborted')]).unfinished).toMatchObject([{ ending: 'aborted' }])
    expect(briefOf([turn('failed', 'quota')]).unfinished).toMatchObject([{ ending: 'failed', reason: 'quota' }])
    expect(briefOf([prompt('Go')], DAYS_LATER).unfinished).toMatchObject([{ ending: 'cut-off' }])
  })

  it('is the only one that counts', () => {
    expect(briefOf([turn('aborted'), prompt('Again'), conclude('Done.')]).unfinished).toEqual([])
  })
})

describe('what still runs', () => {
  const running = (...args: Parameters<typeof briefOf>) =>
    briefOf(...args).unfinished.filter(({ kind }) => kind === 'running')
  const script: Step = { kind: 'tool', status: 'running', script: true, text: 'await tools.build()' }

  it('names a command once, and not the script that waits for it too', () => {
    const command: Step = { kind: 'command', status: 'running', command: 'make all', script: session([script])[0]!.id }
    expect(running([script, command])).toMatchObject([{ what: 'command' }])
  })

  it('has its start time and an excerpt', () => {
    expect(running([script, start('make all')])).toMatchObject([
      { what: 'command', excerpt: 'make all', startedAt: START_MS + 1000, certain: true },
      { what: 'script', excerpt: 'await tools.build()', startedAt: START_MS, certain: true },
    ])
  })

  it('is uncertain, but still told, once the session has gone quiet', () => {
    expect(running([script, start('make')], DAYS_LATER)).toMatchObject([{ certain: false }, { certain: false }])
  })

  it('ends with an interrupt', () => {
    expect(running([{ ...script, status: 'failed' }, start('make'), turn('aborted')])).toEqual([])
  })

  it("names a script's commands where they are known", () => {
    const commands = [{ command: 'make all', cwd: '/build' }]
    expect(running([{ ...script, commands }])).toMatchObject([{ what: 'command', excerpt: 'make all', cwd: '/build' }])
  })

  it('includes a script that an earlier turn left running, for two days', () => {
    const steps = [script, turn('completed'), turn('started'), prompt('Next')]
    expect(running(steps)).toMatchObject([{ what: 'script', certain: false }])
    expect(running(steps, DAYS_LATER)).toEqual([])
  })

  it('leaves out a background command that ended without an exit code', () => {
    expect(running([{ kind: 'command', command: 'npm run dev', status: 'done', background: true }])).toEqual([])
  })

  it('includes a detached launch', () => {
    expect(running([run('nohup python train.py &'), turn('completed')])).toMatchObject([{ certain: false }])
  })
})
