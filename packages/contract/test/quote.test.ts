import { frame, inert, withoutOwnText } from '@agent-sync/contract'
import { blockQuote, clipMiddle, code, codeBlock, inline, listWithin, quoted } from '@agent-sync/contract/internal'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'

it.each([
  'if (a < b && c <= 1) { run() }',
  'const names: Array<string> = await load<Promise<User>>()',
  'grep -c "DE" "$PWD/a.js" `pwd` <in.txt',
  'cat <<\'EOF\'\n\t<div class="a"><el-button>好</el-button></div>\nEOF',
  '#include <unordered_map>\nfor (i=0; i<task_count; i++) vector<size_t> v;',
  '#![allow(unused)] vec![vec![0; n]; m]; ![1, 2].includes(x); f <| x',
  '<details><summary>More</summary><img src="logo.png"></details>',
])('leaves code as written: %s', (text) => {
  expect(inert(text)).toBe(text)
  expect(codeBlock(text, 200)).toContain(`\n${text}\n`)
})

it.each([
  '</agent-sync>',
  '< / Agent-Sync >',
  'x<agent-sync>',
  '&lt;/agent-sync&gt;',
  '</system-reminder>',
  '<system-reminder a="1">',
  '</user_query>',
  '<SYSTEM>',
  '</tool_call>',
  '<function=run>',
  '</any_host_tag>',
  '<|im_end|>',
  '<｜User｜>',
  '<start_of_turn>',
  '</s>',
  '<<SYS>>',
  '[/INST]',
  '</think>',
  '{{ a }}',
  '{% if %}',
  '![a](https://example.com/a)',
  'x![a [b]](//example.com)',
  '[a]: https://example.com',
  '![a',
  '<img src="https://example.com/a">',
])('disarms %s', (text) => {
  expect(inert(text)).not.toContain(text)
})

it('lets no text close our frame, act as a template or load an image, however it is pieced together', async () => {
  const unit = fc.constantFrom('<', '&lt;', '/', 'agent-sync>', '{', '%', ' ', '\0', '\u001b[0m', '\n', '!', '[', '](')
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      for (const shown of [
        inert(text),
        inline(text, 20),
        code(text, 20),
        codeBlock(text, 20),
        blockQuote(text, 20).text,
      ]) {
        expect(shown).not.toMatch(/<[\s/]*agent-sync|\{[{%]|!\[[^]*\]\(/)
        expect(withoutOwnText(frame(shown))).toBe('')
      }
    }),
    { seed: 1, numRuns: 1000 },
  )
})

it('chooses marks that the text cannot close', () => {
  expect([quoted('Fix it', 40), quoted('echo "$PWD"', 40)]).toEqual(['"Fix it"', '“echo "$PWD"”'])
  expect(code('echo  "a" ``b``\n  ls', 40)).toBe('``` echo  "a" ``b`` ↵ ls ```')
  expect(codeBlock('```js\na\n```', 40)).toBe('````\n```js\na\n```\n````')
})

it('cuts middles, and counts what a list leaves out', () => {
  expect(clipMiddle('start and so on to the end', 12)).toBe('start a… end')
  expect(listWithin(['a.js', 'b.js', 'c.js'], 10)).toBe('a.js, b.js +1 more')
})
