// No test can reach the developer's own home, sessions or keys.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'agent-sync-home-')))
for (const name of Object.keys(process.env)) {
  if (
    /^(AGENT_SYNC|ANTHROPIC|CLAUDE|CODEBUDDY|CODEX|DEEPSEEK|DSH|KIMI|OPENAI|OPENCODE|PI_|QWEN|WORKBUDDY|XDG_)|^INIT_CWD$/.test(
      name,
    )
  )
    delete process.env[name]
}
Object.assign(process.env, { HOME: home, USERPROFILE: home, DSH_TELEMETRY_DISABLED: '1' })
afterAll(() => rmSync(home, { recursive: true, force: true }))

// Most of the start of a process that runs from source is the stripping of types, which this caches.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, 'node_modules/.cache/node')
