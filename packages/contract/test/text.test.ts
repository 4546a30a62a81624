import { clip, frame, isOwnTool, oneLine, printable, seal, withoutOwnText } from '@agent-sync/contract'
import { formatDuration, formatTime } from '@agent-sync/contract/internal'
import { hashText, textOf } from '@agent-sync/contract/parser'
import { describe, expect, it } from 'vitest'

it('clips with an ellipsis, never inside a character', () => {
  expect([clip('abc', 3), clip('abcd', 3), clip('a😀b', 3)]).toEqual(['abc', 'ab…', 'a…'])
})

it('removes what moves a cursor or reorders a line', () => {
  expect(printable('\u001b[31mred\u001b[0m\r\u0007\u202e折\t扣\u2028end')).toBe('red折\t扣\nend')
})

it('puts text on one line', () => {
  expect(oneLine('\n  Fix\n\tthe   cart ', 20)).toBe('Fix the cart')
  expect(oneLine('word '.repeat(1000), 10)).toBe('word word…')
})

it('hashes to names that never change, since stored ids hold them', () => {
  expect(hashText('Fix the cart 折扣')).toMatchInlineSnapshot(`"13qbmk815j0tib"`)
  expect(new Set(Array.from({ length: 50_000 }, (_, index) => hashText(`text ${index}`))).size).toBe(50_000)
})

it('formats durations', () => {
  const seconds = [-5, 45, 720, 11_100, 7200, 40_000, 350_000]
  expect(seconds.map((count) => formatDuration(count * 1000))).toEqual([
    '0 s',
    '45 s',
    '12 min',
    '3 h 5 min',
    '2 h',
    '11 h',
    '4 d',
  ])
})

it('formats local times, and survives impossible ones', () => {
  expect(formatTime(new Date(2027, 0, 2, 18, 5, 9).getTime())).toBe('2027-01-02 18:05:09')
  expect(formatTime(1e300)).toBe('an unknown time')
})

it('takes text from strings and blocks, and survives any nesting', () => {
  expect(textOf(['a', { text: 'b' }, { type: 'image' }, null])).toBe('a\nb')
  expect(textOf(JSON.parse('['.repeat(100_000) + ']'.repeat(100_000)))).toBe('')
})

describe('our own text', () => {
  it('is removed, frame by frame', () => {
    expect(withoutOwnText(`a${frame('news')}b${frame('more')}c`)).toBe('abc')
  })

  it('does not take with it what somebody wrote about our tag', () => {
    expect(withoutOwnText('What is <agent-sync>?')).toBe('What is <agent-sync>?')
    expect(withoutOwnText(`What is <agent-sync>? Tell me.${frame('news')}`)).toBe('What is <agent-sync>? Tell me.')
  })

  it('is removed where a host has escaped it', () => {
    const xml = frame('news').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    const json = frame('news').replaceAll('<', '\\u003c').replaceAll('>', '\\u003e')
    expect(withoutOwnText(`a${xml}b${json}c`)).toBe('abc')
  })

  const keepsOutput = (command: string) =>
    'output' in
    seal(
      { kind: 'command', key: 'k', ts: 0, status: 'done', command, output: 'x' },
      { participant: 'p', sessionId: 's', sourceId: 'f' },
    )

  it.each([
    'agent-sync changes src',
    'cd app && NO_COLOR=1 npx -y agent-sync@latest check --path a',
    'pnpm exec agent-sync status | head',
    'bash -lc "agent-sync search cart"',
    'node "/home/my dev/bin/agent-sync.cjs" handoff',
    "& 'C:\\Program Files\\agent-sync.cmd' --help",
    'echo $(./node_modules/.bin/agent-sync sessions)',
  ])('is what `%s` prints', (command) => {
    expect(keepsOutput(command)).toBe(false)
  })

  it.each([
    'pytest packages/agent-sync -q',
    'pnpm --filter agent-sync test',
    'git -C ~/code/agent-sync status',
    'cd agent-sync && make',
    'grep -r "agent-sync check" docs',
  ])('is not what `%s` prints', (command) => {
    expect(keepsOutput(command)).toBe(true)
  })

  it('comes from our tools, under any host’s prefix', () => {
    expect(['agent_chat', 'mcp__agent-sync__agent_write', 'agent-sync.sync_mode'].filter(isOwnTool)).toHaveLength(3)
    expect(['subagent_chat', 'agent_writer', 'Write'].filter(isOwnTool)).toEqual([])
  })
})
