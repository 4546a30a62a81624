import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createReader } from '@agent-sync/contract'
import { MAX_TEXT_CHARS } from '@agent-sync/contract/parser'
import {
  claim,
  exportEnvelopes,
  gate,
  handoffFile,
  note,
  record,
  refreshInbox,
  release,
  search,
  takeDigest,
} from '@agent-sync/core'
import { leakedSecrets, listRecordings, SECRETS } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { append, EVERY_PROGRAM, PROGRAMS, startSession, stored } from '../field-reports/programs.ts'
import { worldOfEveryProgram } from '../field-reports/world.ts'
import type { World } from '../world.ts'
import { report, scaled } from './scale.ts'

/** Where titles, excerpts, outputs and texts are cut. */
const CUTS = scaled(
  [80, 400, 1000],
  [40, 80, 100, 120, 160, 200, 240, 400, 480, 1000, MAX_TEXT_CHARS, MAX_TEXT_CHARS + 4096],
)

const padding = (chars: number) => ''.padEnd(chars - 1, 'word ')

/** The database, its log, the inbox and all else in the data folder. */
function dataFolderBytes({ folder }: World): Buffer {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))))
}

/** All that a peer can get to see of a session. */
async function everyOutput(world: World, fileTarget: string): Promise<string> {
  const peer = world.dsh('peer')
  refreshInbox(world.sync)
  const results = [
    await world.call(peer, 'agent_watch'),
    await world.call(peer, 'agent_target', { action: 'list' }),
    await world.call(peer, 'agent_chat', { limit: 50 }),
    await world.call(peer, 'agent_handoff', { fileTarget }),
    await world.call(peer, 'agent_write', { action: 'check', paths: ['**'] }),
  ]
  expect(results.filter(({ isError }) => isError)).toEqual([])
  return JSON.stringify([
    results,
    takeDigest(world.sync, peer, { atPrompt: true }),
    gate(world.sync, peer, { kind: 'command', key: 'c', ts: world.now(), status: 'running', command: 'rm -r src' }),
    await search(world.sync, peer, { session: fileTarget, deep: true, limit: 100_000 }),
    [...exportEnvelopes(world.sync, world.user, { all: true })],
  ])
}

it.each(PROGRAMS)(
  `$name: none of ${SECRETS.length} kinds of secret is stored or shown, from any field`,
  async (program) => {
    const world = await worldOfEveryProgram()
    const { does, sessionId, path } = startSession(world, program)
    for (const { text } of SECRETS) {
      does((session) =>
        session
          .prompt(`Use ${text}`)
          .say(text)
          .plan([[text, 'pending']]),
      )
      does((session) => session.run(text).run('env', { exitCode: 1, output: text }).run('env', { output: text }))
      // A path is normalised before it is redacted, which would take a URL apart.
      if (!/[\\/\n]/.test(text)) does((session) => session.edit(`src/ ${text}`).read(`src/ ${text}`))
      does((session) => session.conclude(`Done with ${text}`))
      const title = { id: sessionId, thread_name: text, updated_at: new Date().toISOString() }
      if (program.adapter.titleFiles)
        append(join(world.home, '.codex', 'session_index.jsonl'), `${JSON.stringify(title)}\n`)
    }
    const shown = (await everyOutput(world, sessionId)) + JSON.stringify(await handoffFile(world.sync, path))
    expect(stored(world.sync).filter(({ kind }) => kind === 'prompt')).toHaveLength(SECRETS.length)
    expect(leakedSecrets(shown)).toEqual([])
    expect(leakedSecrets(dataFolderBytes(world))).toEqual([])
  },
)

it("keeps them out of DSH's events, notes, claims and the gate's records", async () => {
  const world = await worldOfEveryProgram()
  const [author, rival] = [world.dsh('author'), { ...world.dsh('rival'), participant: 'other' }]
  for (const [n, { text }] of SECRETS.entries()) {
    const base = (key: string) => ({ key: key + n, ts: world.now() })
    record(world.sync, author, [
      { kind: 'session', ...base('s'), title: text, branch: text },
      { kind: 'prompt', ...base('p'), text },
      { kind: 'tool', ...base('t'), status: 'done', name: text, text },
      { kind: 'turn', ...base('u'), phase: 'failed', text },
    ])
    note(world.sync, author, { text })
    claim(world.sync, author, { command: `deploy ${n}; ${text}`, text })
    for (const caller of [author, rival])
      gate(world.sync, caller, { kind: 'command', ...base('c'), status: 'running', command: `deploy ${n}; ${text}` })
    release(world.sync, author, {})
  }
  expect(leakedSecrets(await everyOutput(world, 'author'))).toEqual([])
  expect(leakedSecrets(dataFolderBytes(world))).toEqual([])
})

it.each(CUTS)('shows no piece of one that straddles a cut at %i characters, from either end', async (cut) => {
  const world = await worldOfEveryProgram()
  const { does, sessionId } = startSession(world, PROGRAMS[0]!)
  for (const { text, value } of SECRETS) {
    const middle = text.indexOf(value) + Math.floor(value.length * 0.7)
    const fromStart = `${padding(cut - middle)} ${text} ${padding(50)}`
    const fromEnd = `${padding(50)} ${text} ${padding(cut - (text.length - text.indexOf(value) - 3))}`
    does((session) => session.prompt(fromStart).run(fromStart, { exitCode: 1, output: fromEnd }).conclude(fromStart))
  }
  const everything = (await everyOutput(world, sessionId)) + dataFolderBytes(world).toString()
  expect(leakedSecrets(everything.replaceAll('word ', ''))).toEqual([])
})

const TOKEN = SECRETS.find(({ kind }) => kind === 'GitHub token')!
/** A program makes these up itself, and events are told apart by them. */
const ID_FIELD = /^(id|uuid)$|_id$|Id$|Uuid$|^forkedFrom$/

it.each(EVERY_PROGRAM.adapters)('$label: passes none on from any text field of its recordings', (adapter) => {
  const leaks: string[] = []
  let planted = 0
  const recordings = listRecordings(adapter.participant)
  for (const { name, path } of scaled(
    recordings.filter(({ name }) => /faults$|tools$/.test(name)),
    recordings,
  )) {
    const lines = readFileSync(path, 'utf8').trim().split('\n')
    const fields = new Set([...lines.join().matchAll(/"(\w+)":"/g)].map((match) => match[1]!))
    for (const field of [...fields].filter((each) => !ID_FIELD.test(each))) {
      const plant = (key: string, value: unknown) =>
        key === field && typeof value === 'string' ? `${value} ${TOKEN.text}` : value
      const reader = createReader(adapter, { path })
      for (const line of lines) {
        const changed = line.includes(`"${field}":`) ? JSON.stringify(JSON.parse(line), plant) : line
        if (changed !== line) planted++
        const kept = JSON.stringify([reader.push(Buffer.from(`${changed}\n`)), changed !== line && reader.checkpoint()])
        if (kept.includes(TOKEN.value.slice(0, 8))) leaks.push(`${field} in ${name}`)
      }
    }
  }
  expect(planted).toBeGreaterThan(100)
  expect([...new Set(leaks)]).toEqual([])
  report(`${adapter.label}: planted in ${planted} places`)
})

it.each(PROGRAMS)('$name: leaves ordinary code, hashes and paths as they are', async (program) => {
  const ordinary = [
    'const token = getToken(user); if (!password) throw new Error("password is required")',
    'git show 07f0eee4b6190a3e486deeb0a99cc95d8b380a95',
    'sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08',
    'session 01a2d7ac-5f28-7ab1-b468-c26de5bb46a3',
    'cat /home/dev/shop/src/auth/password-reset/secret_key_rotation.test.ts',
    'type C:\\Users\\dev\\AppData\\Roaming\\task-runner\\tokens.json',
    'API_KEY=$API_KEY npm start -- --max-tokens 4096',
    '修改密码页面的布局',
  ]
  const world = await worldOfEveryProgram()
  const { does } = startSession(world, program)
  for (const text of ordinary) does((session) => session.prompt(text).run(text))
  await world.catchUp()
  const events = stored(world.sync).sort((a, b) => a.ts - b.ts)
  expect(events.flatMap((each) => (each.kind === 'prompt' ? each.text : []))).toEqual(ordinary)
  expect(events.flatMap((each) => (each.kind === 'command' ? each.command : []))).toEqual(ordinary)
})
