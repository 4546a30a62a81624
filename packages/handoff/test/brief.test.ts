import { createBrief } from '@agent-sync/handoff'
import { describe, expect, it } from 'vitest'
import {
  briefOf,
  conclude,
  CWD,
  edit,
  MINUTE_MS,
  prompt,
  remark,
  run,
  session,
  START_MS,
  type Step,
  turn,
} from './session.ts'

it('is plain JSON, even for no envelopes', () => {
  for (const brief of [briefOf([]), briefOf([prompt('Go'), run('make', 2), turn('aborted')])])
    expect(JSON.parse(JSON.stringify(brief))).toStrictEqual(brief)
})

it('prefers the person’s title, then the latest generated one, then the first request', () => {
  const titled = (title: string, renamed?: true): Step => ({ kind: 'session', title, renamed })
  expect(briefOf([titled('Mine', true), titled('Generated')]).title).toBe('Mine')
  expect(briefOf([titled('Old'), titled('New')]).title).toBe('New')
  expect(briefOf([prompt('Fix\nthe cart')]).title).toBe('Fix the cart')
})

it('takes the given branch over the recorded one', () => {
  expect(briefOf([{ kind: 'session', branch: 'old' }]).branch).toBe('old')
  expect(briefOf([{ kind: 'session', branch: 'old' }], { branch: 'new' }).branch).toBe('new')
})

it('gives the place of the latest move', () => {
  const move = (cwd: string, branch?: string): Step => ({ kind: 'session', moved: true, cwd, branch })
  const start: Step = { kind: 'session', branch: 'main' }
  expect(briefOf([start, move('/a', 'a'), move('/b', 'b')])).toMatchObject({ cwd: '/b', branch: 'b' })
  expect(briefOf([start, move('/a')]).branch).toBeNull()
})

describe('the conversation', () => {
  const twoTurns = [prompt('One'), conclude('First.'), prompt('Two'), edit('b.js'), conclude('Second.')]

  it.each([{ turns: 1 }, { sourceId: 'file', offset: 150 }])('drops what %o took back, but not its edits', (undo) => {
    expect(briefOf([...twoTurns, { kind: 'turn', phase: 'undone', undo }])).toMatchObject({
      userMessages: ['One'],
      undoneRequests: 1,
      lastAssistantMessage: 'First.',
      conclusion: { text: 'First.', answersLatestRequest: true },
      filesChanged: [`${CWD}/b.js`],
    })
  })

  it('counts a second undo among the turns that are left', () => {
    const undo = (turns: number): Step => ({ kind: 'turn', phase: 'undone', undo: { turns } })
    expect(briefOf([...twoTurns, undo(1), undo(1), prompt('Three')]).userMessages).toEqual(['Three'])
    expect(briefOf([...twoTurns, undo(9)]).userMessages).toEqual([])
    expect(briefOf([...twoTurns, undo(0)]).userMessages).toEqual(['One', 'Two'])
  })

  it('does not take a remark for a conclusion', () => {
    expect(briefOf([prompt('One'), conclude('First.'), prompt('Two'), remark('Looking.')])).toMatchObject({
      lastAssistantMessage: 'Looking.',
      conclusion: { text: 'First.', answersLatestRequest: false },
    })
  })

  it('takes an unmarked answer for a conclusion only when it ended its turn', () => {
    const answer: Step = { kind: 'answer', text: 'Well.' }
    expect(briefOf([answer, turn('completed')]).conclusion?.text).toBe('Well.')
    expect(briefOf([answer, run('ls')]).conclusion).toBeNull()
    expect(briefOf([answer, turn('aborted')]).conclusion).toBeNull()
  })

  it('folds updates into the plan, and ignores those that did not take effect', () => {
    const brief = briefOf([
      { kind: 'plan', items: [{ text: 'replaced' }] },
      { kind: 'plan', items: ['a', 'b', 'c'].map((id) => ({ id, text: id.toUpperCase() })) },
      {
        kind: 'plan',
        update: true,
        items: [
          { id: 'a', status: 'completed' },
          { id: 'b', status: 'deleted' },
        ],
      },
      {
        kind: 'plan',
        update: true,
        items: [
          { id: 'd', text: 'D' },
          { id: 'unknown', status: 'pending' },
        ],
      },
      { kind: 'plan', update: true, status: 'failed', items: [{ id: 'c', status: 'completed' }] },
    ])
    expect(brief).toMatchObject({ openPlanItems: ['C', 'D'], completedPlanItems: ['A'] })
  })
})

describe('files', () => {
  it('lists a Windows file once, however it is spelled', () => {
    const paths = ['C:\\Blog\\a.js', 'c:\\blog\\A.js', 'C:/Blog/a.js']
    const steps = paths.map((path): Step => ({ kind: 'edit', status: 'done', paths: [path] }))
    expect(briefOf(steps).filesChanged).toEqual(['C:\\Blog\\a.js'])
  })

  it('keeps shell writes and incomplete edits apart from sure changes', () => {
    const brief = briefOf([
      edit('sure.js'),
      run('sed -i s/a/b/ sure.js shell.js 2>/dev/null'),
      { kind: 'command', status: 'denied', command: 'rm denied.js' },
      { kind: 'edit', status: 'failed', partial: true, paths: [`${CWD}/partial.js`] },
      edit('failed.js', 'failed'),
      edit('open.js', 'running'),
    ])
    expect(brief.filesChanged).toEqual([`${CWD}/sure.js`])
    expect(brief.filesPossiblyChanged).toEqual(['open.js', 'partial.js', 'shell.js'].map((name) => `${CWD}/${name}`))
  })

  it.each(['echo x > a', 'sed -i s/x/y/ a', 'cp b a', 'git rm a', 'make | tee a'])(
    'finds `%s` early in a long session',
    (command) => {
      const later = Array.from({ length: 600 }, (_, index) => run(`node task-${index}.js`))
      expect(briefOf([run(command), ...later]).filesPossiblyChanged).toEqual([`${CWD}/a`])
    },
  )

  it('counts what was seen on the disk, once, and keeps uncertain changes apart', () => {
    const change = (name: string, certain: boolean, call: string): Step => ({
      kind: 'change',
      path: `${CWD}/${name}`,
      added: 2,
      removed: 1,
      certain,
      call,
    })
    const brief = briefOf([edit('a'), change('a', true, 'codex:s1:0'), change('b', true, 'x'), change('c', false, 'x')])
    expect(brief.filesChanged).toEqual([`${CWD}/a`])
    expect(brief.fileChanges).toMatchObject([
      { path: `${CWD}/a` },
      { path: `${CWD}/b`, lines: { added: 2, removed: 1 } },
    ])
    expect(brief.filesPossiblyChanged).toEqual([`${CWD}/b`, `${CWD}/c`])
  })

  it('checks the disk on request', () => {
    const remove = (name: string): Step => ({
      kind: 'edit',
      status: 'done',
      paths: [`${CWD}/${name}`],
      removed: [`${CWD}/${name}`],
    })
    const steps = [edit('same'), edit('newer'), edit('lost'), remove('gone'), remove('back')]
    const times = new Map([
      [`${CWD}/same`, START_MS + 500],
      [`${CWD}/newer`, START_MS + MINUTE_MS],
      [`${CWD}/back`, START_MS],
    ])
    const statFile = (path: string) => (times.has(path) ? { modifiedMs: times.get(path)! } : undefined)
    expect(briefOf(steps, { statFile }).fileChanges.map(({ disk }) => disk)).toEqual([
      'as-left',
      'modified-since',
      'missing',
      'as-left',
      'exists-again',
    ])
    expect(briefOf(steps).fileChanges[0]).not.toHaveProperty('disk')
  })
})

describe('sub-agents', () => {
  const task: Step = { kind: 'prompt', text: 'Write the docs', delegated: true }

  it('keeps their work apart from the session’s own', () => {
    const subagents = [session([task, run('ls'), edit('docs.md'), conclude('Written.')], 'child')]
    expect(briefOf([prompt('Go')], { subagents })).toMatchObject({
      filesChanged: [],
      commands: [],
      subagents: [
        {
          sessionId: 'child',
          task: 'Write the docs',
          filesChanged: [`${CWD}/docs.md`],
          commands: [{ command: 'ls', exitCode: 0 }],
          conclusion: 'Written.',
        },
      ],
    })
  })

  it('keep a waiting parent at work', () => {
    const nowMs = START_MS + 120 * MINUTE_MS
    const child = session([task], 'child').map((envelope) => ({ ...envelope, ts: nowMs }))
    expect(createBrief({ envelopes: session([prompt('Go')]), subagents: [child], nowMs }).activity).toBe('working')
  })
})
