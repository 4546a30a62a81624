// delegate-coder.mjs: a DSH plugin in one file. A row that says `extends` mounts that preset; any other adds the tools.
import * as z from 'zod'
import { BriefSchema } from './brief.ts'
import { delegate } from './delegate.ts'
import {
  addLeadRules,
  addNews,
  addTool,
  dataFolder,
  mountBasePreset,
  openModels,
  sharedRow,
  type Context,
} from './host/index.ts'
import { LEAD_RULES } from './prompts.ts'
import { resultText } from './result-text.ts'
import { RouteRequest, SET_MODEL_TOOL, setCodingModel, type Setup } from './route.ts'
import { settleAll } from './runs.ts'
import { readSettings } from './settings.ts'
import { openStore } from './store.ts'
import { UNDO_TOOL, undoDelegation, UndoRequest } from './undo.ts'

export { TOOL_SERVICES as inject } from './host/index.ts'
export const name = 'delegate-coder'

const BaseRow = z.strictObject({ extends: z.string() })

export async function apply(ctx: Context, config: unknown): Promise<void> {
  const base = BaseRow.safeParse(config).data
  if (base) return mountBasePreset(ctx, base.extends)

  const store = openStore(dataFolder(ctx))
  const models = openModels(ctx)
  const setup = (): Setup => {
    const rows = { "the preset's delegate-coder row": config, "the profile's delegate-coder row": sharedRow(ctx) }
    return { models, store, settings: readSettings(rows, store.folder) }
  }

  addLeadRules(ctx, LEAD_RULES)
  addNews(ctx, async (sessionId, opensTurn) => {
    if (opensTurn) await store.removeExpired().then(() => settleAll(store, store.ofSession(sessionId, [], 1)))
    return store.takeNews(sessionId)
  })
  addTool(ctx, {
    name: 'delegate_coding',
    description:
      'Hand one bounded coding task to the coder, a cheaper model with a fresh context, and wait for it. The scope is enforced and the acceptance command is run for you, with a few repairs if it fails. Returns the status, the diff of what really changed and the report of the coder.',
    input: BriefSchema,
    returns: 'object',
    run: (args, lead) => delegate(args, lead, setup()),
    text: resultText,
  })
  addTool(ctx, {
    name: UNDO_TOOL,
    description:
      "Take back a delegation's changes in its scope, by merging, so that work done since stays. A file that clashes is left alone and named. With no arguments, the last delegation.",
    input: UndoRequest,
    returns: 'string',
    run: (args, lead) => undoDelegation(args, lead, store),
    text: (text) => text,
  })
  addTool(ctx, {
    name: SET_MODEL_TOOL,
    description:
      'Show or choose the model that delegate_coding uses, in this session or from now on. Your own model does not change.',
    input: RouteRequest,
    returns: 'string',
    run: (args, lead) => setCodingModel(args, lead, setup()),
    text: (text) => text,
  })
}
