import type { Caller } from '@agent-sync/core'
import { callerOf } from './host/caller.ts'
import { detailsOfCall } from './host/details.ts'
import type { Execution, Session, ToolResult } from './host/dsh.ts'
import { createNotice, jobOf, workingFolder } from './host/releases.ts'
import { type Call, describeCall, endCall } from './host/tool-calls.ts'
import { followJobs } from './jobs.ts'
import type { Parts } from './parts.ts'

interface OpenCall {
  session: Session
  caller: Caller
  call: Call
  /** Why it did not run. */
  refusal?: string
  warning?: string
}

const WARNING_SUMMARY = "This call may have collided with another agent's work"

/** Gates and records tool calls. Those nested in code mode or made by another plugin come through the same events. */
export function followCalls(parts: Parts): void {
  const { ctx, store, diagnosis } = parts
  const open = new WeakMap<Execution, OpenCall>()
  const recordJob = followJobs(parts)
  let count = 0

  function begin(execution: Execution): OpenCall | undefined {
    const session = execution.agent?.session
    if (!session) return undefined
    const caller = callerOf(session)
    const described = describeCall(execution.name, execution.arguments, workingFolder(ctx, session))
    if (!described) return undefined
    // Call ids come from the model's provider, and some start again at every step.
    const ts = Date.now()
    const opened = { session, caller, call: { ...described, ts, key: `${execution.callId}:${ts}:${count++}` } }
    open.set(execution, opened)
    return opened
  }

  /** Gives the reason to stop the call, if there is one. */
  async function gate(execution: Execution): Promise<string | undefined> {
    const opened = begin(execution)
    if (!opened) return undefined
    const { caller, call } = opened
    if (call.kind !== 'edit' && call.kind !== 'command') {
      store.record(caller, [call])
      return undefined
    }

    const verdict = await store.gate(caller, call)
    if (verdict.action === 'warn') opened.warning = verdict.message
    if (verdict.action === 'stop') opened.refusal = verdict.message
    else await store.look('before', caller, call)
    return opened.refusal
  }

  async function lookAfter({ caller, call, refusal }: OpenCall, result: ToolResult): Promise<string | undefined> {
    if (refusal !== undefined || (call.kind !== 'edit' && call.kind !== 'command')) return undefined
    const isJob = call.kind === 'command' && jobOf(result.value) !== undefined
    return store.look('after', caller, isJob ? { ...call, background: true as const } : call)
  }

  function finish(execution: Execution, result: ToolResult): void {
    const opened = open.get(execution)
    diagnosis.countSeen(execution.agent?.session.id, 'tools/result', opened !== undefined)
    if (!opened) return
    const { caller, call, refusal } = opened
    const jobId = jobOf(result.value)
    if (refusal !== undefined) store.record(caller, [{ ...call, status: 'denied', endedAt: Date.now() }])
    else if (call.kind === 'command' && jobId !== undefined) recordJob(jobId, caller, call)
    else store.record(caller, [endCall(call, result, Date.now())], detailsOfCall(call, execution, result))
  }

  ctx.on('tools/pre-execute', async (execution, next) => {
    // A call that another plugin refuses must not count as stopped by the gate, which stops a call only once.
    const decision = await next()
    if (decision.kind === 'deny') return decision
    const reason = await gate(execution).catch((error: unknown) => diagnosis.fault('gate', error))
    return typeof reason === 'string' ? { kind: 'deny', reason } : decision
  })

  ctx.on('tools/post-execute', async (execution, result, next) => {
    const decision = await next()
    const opened = open.get(execution)
    const warnings = opened ? [opened.warning, await lookAfter(opened, result)].filter(Boolean) : []
    if (!opened || warnings.length === 0) return decision
    const notice = createNotice(opened.session, warnings.join('\n'), WARNING_SUMMARY)
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), notice] }
  })

  ctx.on('tools/result', diagnosis.guard('calls', finish))
}
