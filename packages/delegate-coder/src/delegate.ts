// delegate_coding: decides whether a coder may start, and turns whatever happens into an outcome.
import * as z from 'zod'
import type { Lead, Route } from './host/index.ts'
import type { Outcome, Verdict } from './outcome.ts'
import { listChoices, routeName, sessionRoute, type Setup } from './route.ts'
import { resolveScope } from './scope.ts'
import { supervise, type Brief, type Run } from './supervise.ts'
import { messageOf } from './text.ts'
import { nextStep } from './verdict.ts'

const SCOPE_NEEDED = 'list the files, folders or globs that the coder may change; ["."] is the whole workspace'

export const BriefSchema = z.object({
  task: z.string().trim().min(1).max(100_000).describe('The whole brief. The coder sees nothing of this conversation.'),
  scope: z
    .array(z.string().trim().min(1).max(1000), SCOPE_NEEDED)
    .min(1, SCOPE_NEEDED)
    .max(200)
    .describe(
      'Files, folders or globs (*, **, ?, {a,b}) in the workspace that the coder may change. A leading ! excludes. It may read anything.',
    ),
  acceptance: z
    .string()
    .trim()
    .optional()
    .describe(
      'A shell command, run in the workspace once the coder says it is done. Exit 0 passes, so do not pipe it into anything that hides the exit code. Without it nothing is verified.',
    ),
})

/** Models send null for "none", and a bare string for a list of one. */
const LooseBrief = z.object({
  ...BriefSchema.shape,
  scope: z.preprocess((scope) => (typeof scope === 'string' ? [scope] : scope), BriefSchema.shape.scope),
  acceptance: z.preprocess((command) => command ?? undefined, BriefSchema.shape.acceptance),
})

const busySessions = new Set<string>()

export async function delegate(args: unknown, lead: Lead, setup: Setup): Promise<Outcome> {
  const startedAt = performance.now()
  const route = sessionRoute(lead, setup)
  const { data: brief, error } = LooseBrief.safeParse(args)
  const run: Run = brief ? await runAlone(brief, route, lead, setup) : refuse(z.prettifyError(error))
  return {
    model: routeName(route),
    task: brief?.task ?? 'none',
    scope: brief?.scope ?? [],
    acceptance: brief?.acceptance ? { command: brief.acceptance, repairs: 0 } : undefined,
    ...run,
    durationMs: Math.round(performance.now() - startedAt),
    next: nextStep(run.status, run.work?.changed.items.length ?? 0),
  }
}

async function runAlone(brief: Brief, route: Route, lead: Lead, setup: Setup): Promise<Run> {
  if (setup.settings.mistake) return refuse(`the user must fix a setting: ${setup.settings.mistake}`)
  if (lead.isSubagent) return refuse('only the lead can delegate, not a sub-agent')
  // The coder does not inherit plan mode, and would write.
  if (lead.inPlanMode) return refuse('this session is in plan mode; delegate once the user has approved the plan')
  if (busySessions.has(lead.sessionId)) return refuse('this session already has a coder at work; wait for its result')
  busySessions.add(lead.sessionId)
  try {
    return await prepareAndRun(brief, route, lead, setup)
  } catch (error) {
    return { status: lead.signal.aborted ? 'CANCELLED' : 'HOST_ERROR', cause: messageOf(error) }
  } finally {
    busySessions.delete(lead.sessionId)
  }
}

async function prepareAndRun(brief: Brief, route: Route, lead: Lead, setup: Setup): Promise<Run> {
  const { models, settings, store } = setup
  const [scope, limit] = await Promise.allSettled([resolveScope(brief.scope, lead.realPath), models.outputLimit(route)])
  if (scope.status === 'rejected') return refuse(messageOf(scope.reason))
  if (limit.status === 'rejected') {
    const cause = `${routeName(route)} is not set up in DSH (${messageOf(limit.reason)}). Choices: ${listChoices(await models.list())}`
    return { status: 'UNKNOWN_ROUTE', cause }
  }
  const maxTokens = Math.min(settings.maxTokens, limit.value ?? Infinity)
  return supervise(lead, { store, brief, route, scope: scope.value, settings: { ...settings, maxTokens } })
}

function refuse(cause: string): Verdict {
  return { status: 'REFUSED', cause }
}
