// The entry of `agent-sync hook`. A program starts it for every tool call, so it imports as little as it can.
import { writeSync } from 'node:fs'
import { homedir } from 'node:os'
import { type JsonObject, messageOf, parseObject, SyncError } from '@agent-sync/contract'
import type { HookAnswer } from '@agent-sync/contract/host'
import { toEscapedJson } from '@agent-sync/contract/internal'
import { dataFolder, recordFault, recordFiring } from '@agent-sync/core'
import { hostOf } from '../hosts.ts'
import { listen } from './listen.ts'
import { respond } from './respond.ts'

/** With Node's own start, this stays within a second. */
const BUDGET_MS = 800
const MAX_INPUT_BYTES = 32 * 1024 * 1024
/** A host on a busy machine can start the hook long before it writes, and giving up would pass a claim. */
const LATE_INPUT_MS = 5000
const STDOUT = 1

/** Prints one JSON object and exits with 0, whatever happens: a failing hook can cost the person their prompt. */
export async function runHook(participant: string, listens = false): Promise<void> {
  const deadline = Date.now() + (Number(process.env.AGENT_SYNC_WAIT_MS) || BUDGET_MS)
  const machine = { home: homedir(), env: process.env }
  const folder = dataFolder(machine)
  let hasAnswered = false
  let where = 'hook'
  let isKnown = false
  function print(output: JsonObject): void {
    if (hasAnswered) return
    hasAnswered = true
    writeSync(STDOUT, toAscii(output))
  }

  try {
    const host = hostOf(participant)
    isKnown = true
    const event = host.readHook(await readInput(deadline), machine.env)
    if (event) {
      where = `${event.name} hook`
      const tell = (answer: HookAnswer) => print(host.answerHook(event, answer))
      if (listens) tell(await listen(participant, event, machine))
      else {
        await respond(participant, event, { machine, deadline, tell })
        recordFiring(folder, participant)
      }
    }
  } catch (error) {
    if (isKnown) recordFault(folder, participant, where, error)
    else console.error(`agent-sync: ${messageOf(error)}`)
  }
  try {
    print({})
  } finally {
    process.exit(0)
  }
}

function readInput(deadline: number): Promise<JsonObject> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let bytes = 0
    const refuse = (why: string) => reject(new SyncError('bad-argument', `The hook's input ${why}.`))
    function finish(mayGoOn = false): void {
      if (bytes > MAX_INPUT_BYTES) return refuse(`is larger than ${MAX_INPUT_BYTES} bytes`)
      const input = parseObject(Buffer.concat(chunks).toString().trim())
      if (input) resolve(input)
      else if (!mayGoOn) refuse('is not a JSON object')
    }
    // For a stdin that is never closed. A process that was kept waiting reads what has come before it gives up.
    setTimeout(() => setImmediate(finish, true), Math.max(0, deadline - Date.now()) / 2)
    setTimeout(() => setImmediate(finish), LATE_INPUT_MS)
    process.stdin.on('error', reject).on('end', finish)
    process.stdin.on('data', (chunk: Buffer) => {
      // The rest is read too, so that the program's write does not fail.
      if ((bytes += chunk.length) <= MAX_INPUT_BYTES) chunks.push(chunk)
    })
  })
}

/** A Windows shell may pass our output through a code page. */
function toAscii(output: JsonObject): string {
  return `${toEscapedJson(output, /[^ -~]/g)}\n`
}
