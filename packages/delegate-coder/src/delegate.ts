// delegate_coding: decides whether a coder may start, and turns whatever happens into an outcome.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { messageOf } from '@agent-sync/contract'
import * as z from 'zod'
import { readBrief, type Brief } from './brief.ts'
import type { Lead, Route } from './host/index.ts'
import { lacksCoder, type Outcome, type Refusal, type Verdict } from './outcome.ts'
import { listChoices, routeName, sessionRoute, type Setup } from './route.ts'
import { resolveScope } from './scope.ts'
import { supervise, type Result } from './supervise.ts'
import { nextStep } from './verdict.ts'

const busySessions = new Set<string>()

export async function delegate(args: unknown, lead: Lead, setup: Setup): Promise<Outcome> {
  const startedAt = performance.now()
  const route = sessionRoute(lead, setup)
  const { data: brief, error } = readBrief(args, (path) => existsSync(resolve(lead.folder, path)))
  const result: Result = brief ? await runAlone(brief, route, lead, setup) : refuse('brief', z.prettifyError(error))
  return {
    model: routeName(route),
    task: brief?.task ?? 'none',
    scope: brief?.scope ?? [],
    acceptance: brief?.acceptance ? { command: brief.acceptance, repairs: 0 } : undefined,
    ...result,
    choices: lacksCoder(result) ? listChoices(await setup.models.list()) : undefined,
    durationMs: Math.round(performance.now() - startedAt),
    next: nextStep(result.status, result.work),
  }
}

async function runAlone(brief: Brief, route: Route, lead: Lead, setup: Setup): Promise<Result> {
  const { mistake } = setup.settings
  if (mistake) return refuse('settings', `the user must fix a setting: ${mistake}`)
  if (lead.isSubagent) return refuse('subagent', 'only the lead can delegate, not a sub-agent')
  // The coder does not inherit plan mode, and would write.
  if (lead.inPlanMode)
    return refuse('plan', 'this session is in plan mode; delegate once the user has approved the plan')
  if (busySessions.has(lead.sessionId))
    return refuse('busy', 'this session already has a coder at work; wait for its result')
  busySessions.add(lead.sessionId)
  try {
    return await prepareAndRun(brief, route, lead, setup)
  } catch (error) {
    return { status: lead.signal.aborted ? 'CANCELLED' : 'HOST_ERROR', cause: messageOf(error) }
  } finally {
    busySessions.delete(lead.sessionId)
  }
}

async function prepareAndRun(
  brief: Brief,
  route: Route,
  lead: Lead,
  { models, settings, store }: Setup,
): Promise<Result> {
  const [scope, limit] = await Promise.allSettled([resolveScope(brief.scope, lead.realPath), models.outputLimit(route)])
  if (scope.status === 'rejected') return refuse('brief', messageOf(scope.reason))
  if (limit.status === 'rejected') {
    return { status: 'UNKNOWN_ROUTE', cause: `${routeName(route)} is not set up in DSH (${messageOf(limit.reason)})` }
  }
  const maxTokens = Math.min(settings.maxTokens, limit.value ?? Infinity)
  return supervise(lead, { store, brief, route, scope: scope.value, settings: { ...settings, maxTokens } })
}

function refuse(refusal: Refusal, cause: string): Verdict {
  return { status: 'REFUSED', refusal, cause }
}
