// Every call into the DSH host is made in this folder. The rest of the package knows only this file and events.ts.
export type { Ending, ToolCall } from './coder.ts'
export type { Context } from './dsh.ts'
export type { Modes } from './events.ts'
export { addLeadRules, addNews, addTool, TOOL_SERVICES, type Lead } from './lead.ts'
export { openModels, type Models, type Provider, type Route } from './models.ts'
export { servePage, type Sessions } from './page.ts'
export { dataFolder, mountBasePreset, offerPreset, sharedRow, shareRow } from './presets.ts'
export { PATCH_TOOL } from './releases.ts'
