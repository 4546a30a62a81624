import type { SourceAdapter } from '@agent-sync/contract'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'

/** Every program whose files this build can read. */
export const ADAPTERS: readonly SourceAdapter[] = [codex, workbuddy, claudeCode]
