import type { Caller } from '@agent-sync/core'
import type { Job } from './host/dsh.ts'
import { watchJobs } from './host/releases.ts'
import { type Command, endJob } from './host/tool-calls.ts'
import type { Parts } from './parts.ts'

/** Gives a function that records a command which goes on as a job, and later its end. */
export function followJobs({ ctx, store, diagnosis }: Parts): (id: string, caller: Caller, command: Command) => void {
  // A job can end before its call has returned, so whichever is heard of first waits here for the other.
  const started = new Map<string, { caller: Caller; command: Command }>()
  const ended = new Map<string, { detail: Job['detail']; output: string | undefined }>()
  let isWatching = false

  function settle(id: string): void {
    const [start, job] = [started.get(id), ended.get(id)]
    if (!start || !job) return
    started.delete(id)
    ended.delete(id)
    store.record(start.caller, [{ ...endJob(start.command, job.detail, Date.now()), output: job.output || undefined }])
  }

  function onEnded(job: Job, output?: string): void {
    if (job.kind !== 'bash' && job.kind !== 'pwsh') return
    ended.set(job.id, { detail: job.detail, output })
    settle(job.id)
  }

  ctx.inject(
    ['jobs'],
    diagnosis.guard('jobs', ({ jobs }) => {
      watchJobs(jobs, { onEnded, onRemoved: ({ id }) => ended.delete(id) })
      isWatching = true
    }),
  )

  // DSH kills its jobs as it exits, when we no longer listen. Left open, each would stop its peers for two days.
  ctx.effect(() => () => {
    for (const { caller, command } of started.values()) store.record(caller, [endJob(command, undefined, Date.now())])
  })

  return (id, caller, call) => {
    const command = { ...call, background: true } as const
    // An end that we will never hear of is recorded now, with no outcome.
    if (!isWatching) return store.record(caller, [{ ...command, status: 'done', endedAt: Date.now() }])
    store.record(caller, [command])
    started.set(id, { caller, command })
    settle(id)
  }
}
