import { diffOf, lostLines } from '@agent-sync/workspace'
import { applyPatch } from 'diff'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { createFolder, lines } from './project.ts'

function diff(before: string | Buffer | null, after: string | Buffer | null) {
  const project = createFolder({ 'a.txt': before })
  return diffOf(project.during({ 'a.txt': after }).changes[0]!, project.store)!
}

it('writes patches as git does', () => {
  expect(diff(null, 'a\nb').patch).toBe(
    '--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,2 @@\n+a\n+b\n\\ No newline at end of file\n',
  )
  expect(diff('a\n', null).patch).toBe('--- a/a.txt\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n')
})

it('shows GBK and UTF-16 as text', () => {
  expect(diff('', Buffer.from([0xd6, 0xd0, 0xce, 0xc4, 10])).patch).toContain('+中文\n')
  expect(diff('', Buffer.from('\uFEFF中文\n', 'utf16le')).patch).toContain('+中文\n')
})

it('gives a patch that applies, for any two texts', async () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '-- c\n', '中', '\\')).map((parts) => parts.join(''))
  const property = fc.property(
    text,
    text,
    (before, after) => before === after || applyPatch(before, diff(before, after).patch) === after,
  )
  await fc.assert(property, { seed: 15, numRuns: 60 })
})

it('gives a coarse patch when the shortest would take too long', () => {
  const numbers = Array.from({ length: 80_000 }, (_, index) => `${index}\n`)
  const { patch, ...counts } = diff(`top\n${numbers.join('')}end`, `top\n${numbers.toReversed().join('')}end`)
  expect(counts).toEqual({ added: 80_000, removed: 80_000, approximate: true })
  expect(patch).toMatch(/^.*\n.*\n@@ -1,80002 \+1,80002 @@\n top\n-0\n[^]*\+0\n end\n\\ No newline/)
})

const ADDED = "const total = sum(items, 'net')\n  if (late) fee = 5"

it.for([
  ['an overwrite', lines(), ["const total = sum(items, 'net')", '  if (late) fee = 5']],
  ['a changed value', lines({ 5: ADDED.replace('5', '50') }), ['  if (late) fee = 5']],
  ['a deletion of the file', null, ["const total = sum(items, 'net')", '  if (late) fee = 5']],
  ['a formatter', lines({ 5: 'const total = sum(\n\titems,\n\t"net",\n);\nif (late) {\n\tfee=5;\n}' }), []],
  ['a move', lines({ 15: ADDED }), []],
  ['other line endings', lines({ 5: ADDED }).replaceAll('\n', '\r\n'), []],
  ["a change to someone else's line", lines({ 5: ADDED, 9: 'other' }), []],
] as const)('names the lines lost to %s', ([, later, lost]) => {
  const project = createFolder({ 'a.js': lines() })
  const [earlier] = project.during({ 'a.js': lines({ 5: ADDED }) }).changes
  const [change] = project.during({ 'a.js': later }).changes
  expect(lostLines(earlier!, change!, project.store)).toEqual(lost)
  expect(lostLines(ADDED.split('\n'), change!, project.store)).toEqual(lost)
})

it('does not blame a change for lines that were already gone, or for removing their twin', () => {
  const project = createFolder({ 'a.js': lines({ 2: 'save()' }) })
  const [earlier] = project.during({ 'a.js': lines({ 2: 'save()', 9: 'gone()', 15: 'save()' }) }).changes
  project.write({ 'a.js': lines({ 2: 'save()', 15: 'save()' }) })
  const [later] = project.during({ 'a.js': lines({ 15: 'save()' }) }).changes
  expect(lostLines(earlier!, later!, project.store)).toEqual([])
})
