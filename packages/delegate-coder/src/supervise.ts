// One run of the coder: its limits, its acceptance runs and its repairs.
import { dirname } from 'node:path'
import { watchChanges } from './changes.ts'
import { readClaim } from './claim.ts'
import { createGuard } from './guard.ts'
import type { Lead, Route } from './host/index.ts'
import { bounded, passed, type CommandResult, type Outcome, type Verdict } from './outcome.ts'
import { CODER_RULES, coderBrief, repairRequest } from './prompts.ts'
import { routeName } from './route.ts'
import type { Scope } from './scope.ts'
import type { Settings } from './settings.ts'
import type { Store } from './store.ts'
import { clip, oneLine } from './text.ts'
import { judge, type Facts } from './verdict.ts'

export interface Brief {
  task: string
  scope: string[]
  acceptance?: string
}

export interface Assignment {
  brief: Brief
  scope: Scope
  route: Route
  settings: Settings
  store: Store
}

export type Run = Verdict & Pick<Outcome, 'acceptance' | 'work'>

const MAX_REPORT_CHARS = 4000
const NOT_RUN: CommandResult = { kind: 'not-run', reason: 'DSH ended the coder before acceptance could run' }

export async function supervise(lead: Lead, { brief, scope, route, settings, store }: Assignment): Promise<Run> {
  const command = brief.acceptance
  await store.removeExpired()
  const run = store.begin({ ...lead, task: brief.task }, { model: routeName(route), root: scope.root })
  const watch = await watchChanges(scope, {
    sandboxed: lead.sandboxed,
    skip: await lead.realPath(dirname(store.folder)),
  })
  const guard = createGuard(scope, lead.realPath, watch)
  const deadline = AbortSignal.timeout(settings.timeoutMs)
  const signal = AbortSignal.any([lead.signal, deadline])
  let result: CommandResult | undefined
  let repairs = 0
  let steps = 0

  async function runAcceptance(): Promise<void> {
    if (!command) return
    const { shellTool, acceptanceTimeoutMs: timeoutMs } = settings
    store.update(run, { phase: 'checking' })
    result = await watch.duringAcceptance(() => lead.runCommand({ command, shellTool, timeoutMs, signal }))
    store.update(run, { phase: 'coding' })
  }

  async function beforeStop(message: string) {
    if (readClaim(message).status !== 'DONE') return undefined
    await runAcceptance()
    if (!result || passed(result) || result.kind === 'not-run') return undefined
    if (repairs >= settings.maxRepairs || steps >= settings.maxSteps) return undefined
    return repairRequest(result, ++repairs, settings.maxRepairs)
  }

  function stoppedBy(): Facts['stoppedBy'] {
    if (lead.signal.aborted) return 'user'
    if (steps > settings.maxSteps) return 'steps'
    return deadline.aborted ? 'time' : undefined
  }

  const { sessionId, ending, message, tokens } = await lead.runCoder({
    label: `${oneLine(brief.task, 40)} · ${run.model}`,
    rules: CODER_RULES,
    prompt: coderBrief(brief.task, brief.scope, command),
    model: { ...route, maxTokens: settings.maxTokens },
    allowTools: settings.allowTools,
    signal,
    hooks: {
      ...guard,
      started: (coderId) => store.update(run, { coderId }),
      mayStep: () => ++steps <= settings.maxSteps,
      beforeStop,
    },
  })
  const claim = readClaim(message)
  // With no status the run is never DONE, but the lead still wants to know whether the work passes.
  if (ending.kind === 'completed' && !claim.status) await runAcceptance()

  const stop = stoppedBy()
  const files = await watch.finish()
  store.update(run, { phase: 'ended' })
  const denied = guard.denied()
  const changedOutside = files.outside.items.length > 0
  const acceptance = command ? (result ?? NOT_RUN) : undefined
  const report = boundReport(claim.report)
  return {
    ...judge({ ending, stoppedBy: stop, claim, acceptance, changedOutside, denied }, settings),
    acceptance: command ? { command, repairs, result } : undefined,
    work: { ...files, sessionId, leadSessionId: lead.sessionId, tokens, denied: bounded(denied), report },
  }
}

function boundReport(report: string): string {
  if (report.length <= MAX_REPORT_CHARS) return report
  return `${clip(report, MAX_REPORT_CHARS)}\n[${report.length - MAX_REPORT_CHARS} more characters are in the coder's session]`
}
