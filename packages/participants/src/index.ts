import type { SourceAdapter } from '@agent-sync/contract'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { opencode } from '@agent-sync/parser-opencode'
import { pi } from '@agent-sync/parser-pi'
import { kimiCode } from '@agent-sync/parser-kimi-code'
import { qwenCode } from '@agent-sync/parser-qwen-code'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import { DSH } from './dsh.ts'

/** Every program whose files this build can read. */
export const ADAPTERS: readonly SourceAdapter[] = [codex, workbuddy, claudeCode, qwenCode, kimiCode, opencode, pi]

/** For `openSync`. */
export const PARTICIPANTS = { adapters: ADAPTERS, livePrograms: [DSH] }

export { checkPlugin, checkPluginAge } from './dsh-checks.ts'
