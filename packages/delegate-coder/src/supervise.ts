// One run of the coder: its limits, its acceptance runs and its repairs.
import { join } from 'node:path'
import { clip, oneLine } from '@agent-sync/contract'
import { readIfPresent } from '@agent-sync/workspace'
import type { Brief } from './brief.ts'
import type { Journal } from './changes.ts'
import { checkOf } from './check-files.ts'
import { readClaim } from './claim.ts'
import { createGuard } from './guard.ts'
import type { Lead, Route } from './host/index.ts'
import { bounded, passed, type CommandResult, type Outcome, type Verdict } from './outcome.ts'
import { withStrictPipes } from './pipes.ts'
import { endedProcesses, markerOf } from './processes.ts'
import { CODER_RULES, coderBrief, repairRequest } from './prompts.ts'
import { reportFiles } from './report.ts'
import { currentCommit } from './review.ts'
import { routeName } from './route.ts'
import { settleAll, trackRun } from './runs.ts'
import type { Scope } from './scope.ts'
import type { Settings } from './settings.ts'
import type { Store } from './store.ts'
import { judge, type Facts } from './verdict.ts'

export interface Assignment {
  brief: Brief
  scope: Scope
  route: Route
  settings: Settings
  store: Store
}

export type Result = Verdict & Pick<Outcome, 'acceptance' | 'work'>

const MAX_REPORT_CHARS = 4000
const NOT_RUN: CommandResult = { kind: 'not-run', reason: 'DSH ended the coder before acceptance gave a result' }

export async function supervise(lead: Lead, { brief, scope, route, settings, store }: Assignment): Promise<Result> {
  const { task, acceptance: command } = brief
  const { root, patterns } = scope
  const { shellTool, acceptanceTimeoutMs: timeoutMs } = settings
  const earlier = await settleAll(store, store.ofSession(lead.sessionId, lead.delegationIds))
  const check = checkOf(command ?? '', shellTool, readIfPresent(join(root, 'package.json')))
  const run = store.begin(
    { ...lead, task },
    { model: routeName(route), root, commit: currentCommit(root), patterns, check },
  )
  const { watch, end } = await trackRun(store, run, earlier)
  const variable = markerOf(run.id)
  const guard = createGuard(scope, lead.realPath, watch)
  const deadline = AbortSignal.timeout(settings.timeoutMs)
  const signal = AbortSignal.any([lead.signal, deadline])
  let result: CommandResult | undefined
  let repairs = 0
  let steps = 0

  async function beforeStop(message: string) {
    if (!command || (readClaim(message).status ?? 'DONE') !== 'DONE') return undefined
    const strict = shellTool === 'bash' ? withStrictPipes(command) : command
    store.update(run, { phase: 'checking' })
    result = await watch.duringAcceptance(() =>
      lead.runCommand({ command: strict, shellTool, timeoutMs, signal, variable }),
    )
    if (!run.files) store.update(run, { phase: 'coding' })
    if (passed(result) || result.kind === 'not-run') return undefined
    if (repairs >= settings.maxRepairs || steps >= settings.maxSteps) return undefined
    return repairRequest(result, ++repairs, settings.maxRepairs)
  }

  function stoppedBy(): Facts['stoppedBy'] {
    if (lead.signal.aborted) return 'user'
    if (steps > settings.maxSteps) return 'steps'
    return deadline.aborted ? 'time' : undefined
  }

  const { sessionId, ending, message, tokens } = await lead
    .runCoder({
      label: `${oneLine(task, 40)} · ${run.model}`,
      rules: CODER_RULES,
      prompt: coderBrief(task, brief.scope, command),
      model: { ...route, maxTokens: settings.maxTokens },
      allowTools: settings.allowTools,
      variable,
      signal,
      hooks: {
        ...guard,
        started: (coderId) => store.update(run, { coderId }),
        mayStep: () => ++steps <= settings.maxSteps,
        beforeStop,
      },
    })
    .finally(end)

  const claim = readClaim(message)
  const files = await reportFiles(store, run)
  const denied = guard.denied()
  const acceptance = command ? (result ?? NOT_RUN) : undefined
  const written = new Set(watch.journal.entries.filter(({ by }) => by !== 'acceptance').map(({ path }) => path))
  const coderWrote = !!run.files?.some(({ path, group }) => group === 'scope' && written.has(path))
  const sawProcesses = endedProcesses(store.pathOf(run, 'processes.txt')) !== undefined
  return {
    ...judge({ ending, stoppedBy: stoppedBy(), claim, acceptance, files, coderWrote, denied }, settings),
    acceptance: command ? { command, repairs, result } : undefined,
    work: {
      ...files,
      id: run.id,
      sessionId,
      leadSessionId: lead.sessionId,
      unchecked: bounded(unchecked(watch.journal, lead.sandboxed, sawProcesses)),
      denied: bounded(denied),
      steps: Math.min(steps, settings.maxSteps),
      tokens,
      report: boundReport(claim.report),
    },
  }
}

function unchecked({ usedShell, lingering, unread }: Journal, sandboxed: boolean, sawProcesses: boolean): string[] {
  if (!usedShell) return []
  return [
    ...(sandboxed ? [] : ['everything outside the workspace (this session has no sandbox)']),
    ...(lingering && !sawProcesses ? ['processes that the coder started in the background (they may still run)'] : []),
    ...unread,
  ]
}

function boundReport(report: string): string {
  if (report.length <= MAX_REPORT_CHARS) return report
  return `${clip(report, MAX_REPORT_CHARS)}\n[${report.length - MAX_REPORT_CHARS} more characters are in the coder's session]`
}
