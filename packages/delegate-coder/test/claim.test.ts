import { expect, it } from 'vitest'
import { readClaim } from '../src/claim.ts'

it.each([
  ['Fixed.\nSTATUS: DONE', { status: 'DONE', report: 'Fixed.' }],
  ['Fixed.\r\n**STATUS: DONE**\r\n', { status: 'DONE', report: 'Fixed.' }],
  ['STATUS: DONE\nFixed.', { status: 'DONE', report: 'Fixed.' }],
  ['- **Status:** `done`.', { status: 'DONE', report: '' }],
  ['Fixed. STATUS: DONE', { status: 'DONE', report: 'Fixed.' }],
  ['改好了。STATUS：DONE', { status: 'DONE', report: '改好了。' }],
  ['STATUS: DONE\nNo, wait.\nSTATUS: FAILED', { status: 'FAILED', report: 'No, wait.' }],
  ['STATUS: BLOCKED\n**NEED:** `npm i x`', { status: 'BLOCKED', need: '`npm i x`', report: '' }],
  ['STATUS: BLOCKED, NEED: network', { status: 'BLOCKED', need: 'network', report: '' }],
  ['STATUS: BLOCKED\n- lint\n- Status: Done', { status: 'BLOCKED', report: '- lint' }],
  ['STATUS: FAILED\nSTATUS: DONE', { status: 'FAILED', report: '' }],
  ['Fixed.\n\n## Status\n\nDone', { status: 'DONE', report: 'Fixed.' }],
  ['STATUS: BLOCKED\nNEED: network\nNEED: a.md', { status: 'BLOCKED', need: 'network; a.md', report: '' }],
  [
    'STATUS: BLOCKED\nNeeds:\n\n1. network\n2. a.md\nSorry.',
    { status: 'BLOCKED', need: 'network; a.md', report: 'Sorry.' },
  ],
  ['状态：受阻\n需要：写入权限\n- 网络', { status: 'BLOCKED', need: '写入权限; 网络', report: '' }],
])('reads %j', (message, claim) => {
  expect(readClaim(message)).toEqual(claim)
})

it.each([
  '',
  'All done!',
  'I cannot say STATUS: DONE yet',
  'STATUS: DONE | BLOCKED',
  'STATUS: DONE or STATUS: BLOCKED',
  'The build status: failed, before.',
  '```yaml\nstatus: error\n```',
  '状态：完成度不高',
  'job.status: done',
])('finds no status in %j', (message) => {
  expect(readClaim(message).status).toBeUndefined()
})

it.each([
  [
    'DONE',
    ['状态：完成', '**状态**：已完成 ✅', '【状态】：成功', '最终状态: DONE', '✅ STATUS: DONE', 'STATUS: ✅ DONE'],
  ],
  ['DONE', ['> STATUS: DONE', 'Final status: DONE', 'STATUS: SUCCESS', 'Status - Completed', '[STATUS: DONE]']],
  ['DONE', ['| Status | Done |', '<status>DONE</status>', '{"status": "DONE"}', '```\nSTATUS: DONE\n```', 'STATUS=OK']],
  ['FAILED', ['STATUS: NOT DONE', 'STATUS: PARTIALLY DONE', '状态：未完成', '状态：部分完成', '❌ Status: failure']],
  ['BLOCKED', ['状态：被阻塞', '3. Task status: blocked (no network)']],
])('reads %s in %j', (status, messages) => {
  expect(messages.map((message) => readClaim(message).status)).toEqual(messages.map(() => status))
})
