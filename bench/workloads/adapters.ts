import type { SourceAdapter } from '@agent-sync/contract'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'

export const ADAPTERS: SourceAdapter[] = [codex, workbuddy, claudeCode]
