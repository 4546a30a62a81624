import { printable } from '@agent-sync/contract'
import { listProjects, listSessions, sourceHealth, status, USER } from '@agent-sync/core'
import {
  assertParticipants,
  checkParticipants,
  privateSessions,
  renderMode,
  type Status,
} from '@agent-sync/core/internal'
import { checkPluginAge } from '@agent-sync/participants'
import type { Command } from '@commander-js/extra-typings'
import { type Context, withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { allOption, jsonOption, limitOption, participantOption, sinceOption } from '../options.ts'
import { commandName } from '../terminal/command-name.ts'
import { warn } from '../terminal/output.ts'
import { dim, table } from '../terminal/table.ts'
import { privateView, projectsView, sessionsView, statusView } from '../views/sessions.ts'

const STATUS_SESSIONS = 10
const LISTED_SESSIONS = 200
const LISTED_PROJECTS = 20

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('what each agent is doing in this project (the default)')
    .addOption(allOption())
    .addOption(jsonOption())
    .action(({ all, json }) =>
      withContext({ json }, async (context) => {
        const { sync, caller, show } = context
        const { behind } = await catchUpFor(context, { all })
        for (const { message, fix } of [...checkPluginAge(sync.folder), ...checkParticipants(sync)])
          warn(`${message} ${fix}`)
        const current = status(sync, caller, { all, limit: STATUS_SESSIONS })
        const isEmpty = current.sessions.length + current.claims.length + current.notes.length === 0
        show({ ...current, behind }, () =>
          isEmpty ? whyEmpty(context, current) : statusView(current, { nowMs: sync.now(), all }),
        )
      }),
    )
}

export function addSessions(program: Command): void {
  program
    .command('sessions')
    .description("list this project's sessions, latest first")
    .addOption(participantOption())
    .addOption(sinceOption())
    .addOption(limitOption(LISTED_SESSIONS))
    .addOption(allOption())
    .addOption(jsonOption())
    .action(({ participant: participants, since: sinceTs, limit, all, json }) =>
      withContext({ json }, async ({ sync, caller, show }) => {
        await catchUpFor({ sync, caller }, { all })
        assertParticipants(sync, participants)
        const { sessions, more } = listSessions(sync, caller, { participants, sinceTs, limit, all })
        const hidden = all
          ? privateSessions(sync, caller).filter(({ participant }) => participants?.includes(participant) ?? true)
          : []
        if (sessions.length > 0) show(sessions, () => sessionsView(sessions, { nowMs: sync.now(), all }))
        if (hidden.length > 0) show(hidden, () => privateView(hidden))
        if (sessions.length + hidden.length === 0)
          warn(all ? 'No sessions were found.' : 'No sessions were found in this project. Add --all for every project.')
        if (more) warn('There are older ones: raise --limit.')
      }),
    )
}

function whyEmpty({ sync, caller }: Context, { project, excluded, mode }: Status): string {
  if (excluded) return `${printable(project)} is in the "exclude" setting, so nothing of it is read or shown.`
  if (mode === 'write' || mode === 'off') return renderMode({ mode, participants: null })
  // Other projects are for the person's eyes.
  if (caller.participant !== USER) return 'No other agent has worked in this project.'

  const projects = listProjects(sync)
  if (projects.length > 0) {
    const others = projects.length - LISTED_PROJECTS
    return [
      `No sessions in ${printable(project)}. These projects have some:`,
      projectsView(projects.slice(0, LISTED_PROJECTS), sync.now()) + (others > 0 ? `\nand ${others} more` : ''),
      'Run agent-sync in one of them, or add --all.',
    ].join('\n\n')
  }

  const places = Object.entries(sourceHealth(sync)).flatMap(([participant, { roots }]) =>
    roots.map(({ path, exists }) => [participant, path, dim(exists ? '' : 'does not exist')]),
  )
  if (places.length === 0) return `No program is connected, so no sessions are read. Run: ${commandName()} connect`
  return [
    'No agent sessions were found. These folders were searched:',
    table(places),
    `To see it at work on a sample project, run: ${commandName()} demo`,
  ].join('\n\n')
}
