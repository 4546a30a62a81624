// delegate-coder.mjs: a DSH plugin in one file. A row that says `extends` mounts that preset; any other adds the tools.
import * as z from 'zod'
import { BriefSchema, delegate } from './delegate.ts'
import { addLeadRules, addTool, mountBasePreset, openModels, sharedSettings, type Context } from './host/index.ts'
import { LEAD_RULES } from './prompts.ts'
import { resultText } from './result-text.ts'
import { RouteRequest, SET_MODEL_TOOL, setCodingModel } from './route.ts'
import { SettingsSchema, withDefaults } from './settings.ts'

export { TOOL_SERVICES as inject } from './host/index.ts'
export const name = 'delegate-coder'

const BaseRow = z.strictObject({ extends: z.string() })

export async function apply(ctx: Context, config: unknown): Promise<void> {
  const base = BaseRow.safeParse(config).data
  if (base) return mountBasePreset(ctx, base.extends)

  const { data: written, error } = SettingsSchema.safeParse(config)
  if (error) throw new Error(`The delegate-coder row has invalid settings:\n${z.prettifyError(error)}`)
  const settings = () => withDefaults({ ...written, ...sharedSettings(ctx) })
  const models = openModels(ctx)

  addLeadRules(ctx, LEAD_RULES)
  addTool(ctx, {
    name: 'delegate_coding',
    description:
      'Hand one bounded coding task to the coder, a cheaper model with a fresh context, and wait for it. The scope is enforced and the acceptance command is run for you, with a few repairs if it fails. Returns the status, the files that really changed and the report of the coder.',
    input: BriefSchema,
    returns: 'object',
    run: (args, lead) => delegate(args, lead, models, settings()),
    text: resultText,
  })
  addTool(ctx, {
    name: SET_MODEL_TOOL,
    description: 'Show or choose the model that delegate_coding uses in this session. Your own model does not change.',
    input: RouteRequest,
    returns: 'string',
    run: (args, lead) => setCodingModel(RouteRequest.safeParse(args).data?.route ?? '', lead, models, settings()),
    text: (text) => text,
  })
}
