// Every call into the DSH host is made in this module. The rest of the package knows only what is exported here.
export type { Ending, ToolCall, ToolOutcome } from './coder.ts'
export type { Context } from './dsh.ts'
export { addLeadRules, addTool, TOOL_SERVICES, type Lead } from './lead.ts'
export { openModels, type Models, type Route } from './models.ts'
export { mountBasePreset, offerPreset, sharedSettings, shareSettings } from './presets.ts'
