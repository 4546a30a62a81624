#!/usr/bin/env node
// Imports nothing until it knows that this Node can run it, and then only what the command needs.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
const [command, participant = ''] = process.argv.slice(2)
const isOption = participant.startsWith('-')
const isHook = command === 'hook' && !isOption
// From a hook, exit code 2 would block the agent's call.
const failureCode = isHook ? 0 : 2

// Node 23's SQLite has no full-text search.
if (major < 24 && !(major === 22 && minor >= 19)) {
  console.error(`agent-sync needs Node 22.19 or later (but not 23), and this is Node ${process.versions.node}.`)
  process.exitCode = failureCode
} else {
  start().catch((error: Error) => {
    console.error(`agent-sync: ${error.message}`)
    process.exitCode = failureCode
  })
}

async function start(): Promise<void> {
  if (isHook) return (await import('./hook/main.ts')).runHook(participant, process.argv[4] === '--listen')
  if (command === 'mcp' && participant && !isOption) return (await import('./mcp/main.ts')).runMcp(participant)
  await (await import('./program.ts')).run(process.argv)
  // Node would wait for V8 to finish compiling and tidying what is no longer needed.
  process.exit()
}
