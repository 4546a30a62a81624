import { SyncError } from '@agent-sync/contract'
import * as z from 'zod'
import { viewerOf } from '../../ingest/register.ts'
import { assertHears } from '../../model/viewer.ts'
import { bind, binding, listSessions, type SessionSummary } from '../../query/sessions.ts'
import { renderSession } from '../../text/sessions.ts'
import { allProjects, type CallContext, defineOperation, linesWithin, RECORD_LABEL } from './operation.ts'

const MAX_LISTED = 20

export const agentTarget = defineOperation({
  name: 'agent_target',
  description: `List other coding agents' sessions (Codex, WorkBuddy, DSH and others), or bind one as the default target of agent_chat and agent_handoff. For "watch that Codex conversation", "盯着 Codex 那个对话", "有哪些会话".`,
  input: z.strictObject({
    action: z.enum(['list', 'bind', 'unbind', 'current']).optional(),
    session: z.string().optional().describe('To bind: id prefix, title words, or a program name for its latest'),
    all: allProjects,
  }),
  readOnly: false,
  run(context, { session, action = session ? 'bind' : 'list', all }) {
    const { sync, caller } = context
    switch (action) {
      case 'list':
        return list(context, all)
      case 'bind':
        if (!session) throw new SyncError('bad-argument', 'bind needs "session". Use action "list" to see the ids.')
        return showBinding(context, bind(sync, caller, session, { all }))
      case 'unbind':
        return showBinding(context, bind(sync, caller, undefined))
      case 'current': {
        const viewer = viewerOf(sync, caller)
        assertHears(viewer)
        return showBinding(context, binding(sync, viewer))
      }
    }
  },
})

function list({ sync, caller }: CallContext, all: boolean | undefined) {
  const found = listSessions(sync, caller, { all, limit: MAX_LISTED })
  if (found.sessions.length === 0) {
    const text = all
      ? 'No other session was found in any project. agent_watch shows which programs are read.'
      : 'No other session in this project. To list those of every project, set all: true.'
    return { data: found, text }
  }

  const lines = linesWithin(found.sessions.map((summary) => `- ${renderSession(summary, sync.now(), all)}`))
  const sessions = found.sessions.slice(0, lines.length)
  const more = found.more || sessions.length < found.sessions.length
  if (more) lines.push('Older sessions are left out. Bind one by words of its title, or find it with agent_chat.')
  return { data: { sessions, more }, text: [`${RECORD_LABEL} Latest first:`, ...lines].join('\n') }
}

function showBinding({ sync }: CallContext, bound: SessionSummary | null) {
  const text = bound
    ? `${RECORD_LABEL}\nBound to ${renderSession(bound, sync.now())}\nagent_chat and agent_handoff now default to it.`
    : 'No session is bound, so agent_chat covers the whole project.'
  return { data: { binding: bound }, text }
}
