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
])('reads %j', (message, claim) => {
  expect(readClaim(message)).toEqual(claim)
})

it.each([
  '',
  'All done!',
  'I cannot say STATUS: DONE yet',
  'STATUS: DONE | BLOCKED',
  'STATUS: DONE or STATUS: BLOCKED',
  'STATUS: NOT DONE',
  'job.status: done',
  '> STATUS: DONE',
])('finds no status in %j', (message) => {
  expect(readClaim(message).status).toBeUndefined()
})
