// Prints each prompt that Codex or WorkBuddy is given from now on. Nothing is stored.
import { homedir } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import { oneLine } from '@agent-sync/contract'
import { catchUpLive, memoryStore } from '@agent-sync/follower'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'

const startedAt = Date.now()
const store = memoryStore((envelopes) => {
  for (const envelope of envelopes) {
    if (envelope.kind !== 'prompt' || envelope.ts < startedAt) continue
    console.log(`${envelope.participant}: ${oneLine(envelope.text, 100)}`)
  }
})

console.log('Waiting for prompts. Press Ctrl+C to stop.')
while (true) {
  await catchUpLive({ adapters: [codex, workbuddy], machine: { home: homedir(), env: process.env }, store })
  await setTimeout(250)
}
