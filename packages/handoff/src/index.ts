export { type Activity, activityOf } from './activity.ts'
export type { Brief, BriefInput, FileChange, KeyCommand, Point, Request, SubagentWork, Unfinished } from './brief.ts'
export { createBrief } from './create-brief.ts'
export { MAX_BRIEF_CHARS, renderBrief } from './text/render-brief.ts'
