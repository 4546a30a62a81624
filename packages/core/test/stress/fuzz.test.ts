// No input crashes or hangs the parsers, the shell analysis, the query builder or the redactor. Long inputs repeat one
// piece, so that work which grows with the square of their length runs into the hang limit.
import { readFileSync, writeFileSync } from 'node:fs'
import { runInThisContext } from 'node:vm'
import { createReader, messageOf, redact } from '@agent-sync/contract'
import { MAX_TEXT_CHARS } from '@agent-sync/contract/parser'
import { EnvelopeSchema } from '@agent-sync/contract/schema'
import { listSessions, record, search, takeDigest } from '@agent-sync/core'
import { analyseCommand } from '@agent-sync/ledger'
import { leakedSecrets, listRecordings, SECRETS } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { PROGRAMS, startSession, stored } from '../field-reports/programs.ts'
import { worldOfEveryProgram } from '../field-reports/world.ts'
import { createRandom } from './random.ts'
import { report, scaled } from './scale.ts'

const HANG_MS = 20_000
const LONG_CHARS = scaled(200_000, 500_000)
const WHOLE_RUNS = scaled(2, 10)
const BATCH = 100

const pieces = (text: string) => text.split('·')
const PLAIN = pieces(
  ' ·\n·\t·\r\n·a·A·aB·0·-·_·.·/·../·\\·:·=·,·@·%·"·\'·`·<·>·{·}·(·)·[·]·*·?·#·\0·购·😀·\ud800·\x1b[',
)
const SHELL = pieces(
  '$(·${·$((·<<EOF\n·<(·;·&&·|·&·{a,b}·{1..9}·a=$a$a;·$a·cd x;·eval ·bash -c ·sudo ·env ·nohup ·xargs ·rm ·cat ·sed -i ·' +
    'git reset --hard ·if a; then ·for a in b; do ·f(){ ·@"\n·<#·@(·-Path ·Start-Process ·pwsh -Command ·cmd /c ·2>&1 ',
)
const SECRET_LIKE = pieces(
  'password·token=·secret: ·api_key·Bearer ·Authorization: ·Cookie: ·://·a:b@·sk-·eyJ·-----BEGIN PRIVATE KEY-----·' +
    '-----END ·--password ·curl -u ·mysql -p·<password>·密码是·\\"·\\n',
)
const RECORD_LIKE = pieces(
  '<system-reminder>·</system-reminder>·<user_query>·<task-notification>·<agent-sync>·<command-name>·*** Begin Patch\n·' +
    '*** Update File: ·Exit Code: ·Exit code 1\n·Output:\n·tools.exec_command(·await ·/*·//·## My request for Codex:',
)
const QUERY_LIKE = pieces(' AND · OR · NOT ·NEAR(·^·+·text:·cart')

/** A test's own timeout cannot interrupt a loop or a regular expression. */
function withoutHanging<Result>(work: () => Result): Result {
  Object.assign(globalThis, { fuzzedWork: work })
  return runInThisContext('fuzzedWork()', { timeout: HANG_MS }) as Result
}

const labelOf = (input: string) => `${JSON.stringify(input.slice(0, 60))} (${input.length} characters)`

interface Counts {
  short: number
  long: number
}

/** Short mixes of the pieces, and repeats of a few of them, to any length, between two short mixes. */
function inputs(vocabulary: string[], counts: Counts) {
  const random = createRandom(1)
  const all = [...PLAIN, ...vocabulary]
  const mix = (count: number) => Array.from({ length: count }, () => all[random(all.length)]).join('')
  return {
    short: Array.from({ length: counts.short }, () => mix(random(20))),
    long: Array.from({ length: counts.long }, (_, n) => {
      const [unit, start, end] = [scaled(undefined, all[n]) ?? mix(1 + random(3)), mix(random(3)), mix(random(3))]
      return (chars: number) => start + unit.repeat((chars - 200) / unit.length) + end
    }),
  }
}

/** Every long input runs at a tenth of its length, where a square already shows, and the costliest run whole too. */
function fuzz(vocabulary: string[], counts: Counts, longChars: number, check: (input: string) => void): void {
  /** Gives the CPU time in milliseconds. The watchdog starts a thread, so short inputs share one. */
  function run(batch: string[]): number {
    const start = process.cpuUsage()
    let current = ''
    try {
      withoutHanging(() => batch.forEach((input) => check((current = input))))
    } catch (cause) {
      throw new Error(`${messageOf(cause)}, on ${labelOf(current)}`, { cause })
    }
    return process.cpuUsage(start).user / 1000
  }

  const { short, long } = inputs(vocabulary, counts)
  for (let at = 0; at < short.length; at += BATCH) run(short.slice(at, at + BATCH))
  const costs = long.map((repeat) => ({ repeat, ms: run([repeat(longChars / 10)]) })).sort((a, b) => b.ms - a.ms)
  const whole = costs.slice(0, WHOLE_RUNS).map(({ repeat }) => repeat(longChars))
  const [slowest] = whole.map((input) => ({ input, ms: run([input]) })).sort((a, b) => b.ms - a.ms)
  report(`slowest ${Math.round(slowest!.ms)} ms, on ${labelOf(slowest!.input)}`)
}

it('the redactor', () => {
  fuzz(SECRET_LIKE, scaled({ short: 1000, long: 30 }, { short: 50_000, long: 2000 }), LONG_CHARS, (input) => {
    expect(leakedSecrets(redact(`${input}\n${SECRETS[0]!.text}`).slice(-150))).toEqual([])
  })
})

it.each([undefined, 'powershell'] as const)('the shell analysis, of %s', (shell) => {
  const cwd = shell ? 'C:\\shop' : '/shop'
  fuzz(SHELL, scaled({ short: 1000, long: 15 }, { short: 50_000, long: 1000 }), MAX_TEXT_CHARS, (input) => {
    const { reads, writes, discards } = analyseCommand(input, { cwd, shell })
    expect([...reads, ...writes, ...discards].filter((path) => !/^([A-Za-z]:|[\\/])/.test(path))).toEqual([])
  })
})

it('the query builder and the search index', async () => {
  const world = await worldOfEveryProgram()
  const { short, long } = inputs(QUERY_LIKE, scaled({ short: 200, long: 20 }, { short: 3000, long: 300 }))
  for (const [n, text] of [...short, ...long.map((repeat) => repeat(2000))].entries()) {
    world.advance(1)
    const query = redact(text)
    const timesOf = async (request: { exact?: boolean; sinceTs?: number }) => {
      const { hits } = await search(world.sync, world.user, { query, limit: 1, ...request })
      return hits.map(({ ts }) => ts)
    }
    const found = await withoutHanging(() => {
      record(world.sync, world.dsh(), [{ kind: 'prompt', key: `p${n}`, ts: world.now(), text }])
      return Promise.all([timesOf({ exact: true }), timesOf({ sinceTs: world.now() })])
    })
    expect(found, labelOf(query)).toEqual([[world.now()], [world.now()]])
  }
})

it.each(PROGRAMS)('the parser of $name, on any text', (program) => {
  const counts = scaled({ short: 50, long: 4 }, { short: 3000, long: 250 })
  fuzz([...RECORD_LIKE, ...SHELL.slice(0, 8)], counts, LONG_CHARS, (text) => {
    const { path, linesOf } = startSession({ home: '/home/dev', project: '/shop' }, program)
    const lines = linesOf((session) =>
      session.prompt(text).edit(text).run(text, { exitCode: 1, output: text }).conclude(text),
    )
    // Also as a call's raw input: a script, a patch or broken JSON.
    const raw = lines.replaceAll(/"(input|arguments)":"/g, (start) => start + JSON.stringify(text).slice(1, -1))
    const deep = { wants: () => true, add() {} }
    for (const content of new Set([lines, raw])) {
      const envelopes = createReader(program.adapter, { path, deep }).push(Buffer.from(content))
      expect(envelopes.filter((envelope) => !EnvelopeSchema.safeParse(envelope).success)).toEqual([])
    }
  })
})

it.each(PROGRAMS.filter(({ name }) => !name.startsWith('old')))(
  'the whole path from a $name file to an answer, on any value in any field',
  async (program) => {
    const random = createRandom(1)
    const odd = [null, true, -1, 1.5, 1e18, 1e308, '', '\0', '\ud800', '__proto__', '275760-01-01', [], {}, [null]]
    const recordings = listRecordings(program.adapter.participant)
    for (let round = 0; round < scaled(5, 300); round++) {
      const world = await worldOfEveryProgram()
      const { path, does } = startSession(world, program)
      does(() => {})
      const lines = readFileSync(recordings[random(recordings.length)]!.path, 'utf8').trim().split('\n')
      const spoil = (key: string, value: unknown) =>
        key && random(25) === 0 ? structuredClone(odd[random(odd.length)]) : value
      writeFileSync(path, lines.map((line) => `${JSON.stringify(JSON.parse(line), spoil)}\n`).join(''))

      expect(await world.catchUp(), `round ${round}`).toEqual({ complete: true, problems: [] })
      expect(stored(world.sync).filter((envelope) => !EnvelopeSchema.safeParse(envelope).success)).toEqual([])
      const peer = world.dsh('peer', { cwd: '/home/dev/shop' })
      takeDigest(world.sync, peer)
      for (const { sessionId } of listSessions(world.sync, peer, { all: true, limit: 9 }).sessions) {
        expect(await world.call(peer, 'agent_handoff', { fileTarget: sessionId })).toHaveProperty('text')
      }
      expect(await world.call(peer, 'agent_chat', { all: true })).toMatchObject({ isError: false })
      world.close(world.sync)
    }
  },
)
