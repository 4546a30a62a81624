import { agentChat } from './chat.ts'
import { agentHandoff } from './handoff.ts'
import { syncModeOperation } from './mode.ts'
import type { Operation } from './operation.ts'
import { agentTarget } from './target.ts'
import { agentWatch } from './watch.ts'
import { agentWrite } from './write.ts'

/** Their descriptions are all that leads a model from what a person says to the right call. */
export const OPERATIONS: readonly Operation[] = [
  agentTarget,
  agentChat,
  agentHandoff,
  agentWatch,
  agentWrite,
  syncModeOperation,
]
