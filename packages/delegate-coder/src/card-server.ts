// The host half's answers to the card.
import { linesOf } from './activity.ts'
import type { Endpoints } from './card-api.ts'
import { delegationsIn, stepsTaken, successfulCalls, tokensUsed } from './host/events.ts'
import type { Models, Sessions } from './host/index.ts'
import { sumTokens } from './outcome.ts'
import { endedProcesses } from './processes.ts'
import { patchOf, summaryOf } from './report.ts'
import { routeName, usableRoute, withKeys } from './route.ts'
import { settle, settleAll } from './runs.ts'
import { readSettings, saveDefaultRoute } from './settings.ts'
import type { Run, Store } from './store.ts'
import { redoRun, refuseIfNotNow, UNDO_TOOL, undoRun, undoText } from './undo.ts'

export function cardEndpoints(store: Store, sessions: Sessions, models: Models): Endpoints {
  function kept(id: string): Run {
    const run = store.byId(id)
    if (!run) throw new Error('This delegation has expired.')
    return run
  }

  async function checkMayWrite(sessionId: string): Promise<void> {
    refuseIfNotNow(await sessions.modes(sessionId), await settleAll(store, store.ofSession(sessionId, [], 1)))
  }

  return {
    async run(call) {
      const found = call.id ? store.byId(call.id) : store.ofCall(call)
      if (!found) return null
      const run = await settle(store, found)
      const { id, model, root, coderId, phase, startedAt, endedAt = Date.now() } = run
      const undone = new Set(run.undone?.paths)
      const files = run.files?.map((file) => ({ ...summaryOf(file), undone: undone.has(file.path) }))
      const ended = endedProcesses(store.pathOf(run, 'processes.txt')) ?? []
      return { id, model, root, coderId, phase, elapsedMs: endedAt - startedAt, files, ended }
    },
    async activity({ coderId, workspace }) {
      const events = await sessions.events(coderId)
      const lines = linesOf(events, sessions.streaming(coderId), workspace)
      return { lines, steps: stepsTaken(events), tokens: tokensUsed(events) }
    },
    async usage({ sessionId }) {
      const events = await sessions.events(sessionId)
      const reported = delegationsIn(events)
      // The lead's log lacks a run that is going on, was interrupted or was started from code.
      const others = store.ofSession(sessionId).filter((run) => !reported.some(({ id }) => id === run.id))
      const logs = await Promise.all(
        others.map(async ({ coderId }) => (coderId ? sessions.events(coderId).catch(() => []) : [])),
      )
      return {
        undos: successfulCalls(events, UNDO_TOOL).length,
        lead: tokensUsed(events),
        coder: sumTokens([...reported.map(({ tokens }) => tokens), ...logs.map(tokensUsed)]),
      }
    },
    async patch({ id, path }) {
      const file = kept(id).files?.find((candidate) => candidate.path === path)
      return (file && patchOf(store, file)) ?? null
    },
    async undo({ sessionId, id, paths }) {
      await checkMayWrite(sessionId)
      const result = undoRun(store, kept(id), paths)
      const news = `The user undid a delegation from its card.\n${undoText(id, result)}`
      if (result.restored.length > 0) store.addNews(sessionId, news)
      return result
    },
    async redo({ sessionId, id }) {
      await checkMayWrite(sessionId)
      const result = redoRun(store, kept(id))
      const news = `The user took the undo back: the coder's changes are in these files again.\n${undoText(id, result)}`
      if (result.restored.length > 0) store.addNews(sessionId, news)
      return result
    },
    async choices() {
      const providers = withKeys(await models.list())
      const saved = readSettings({}, store.folder)
      const isOffered = providers.some(({ id, models: ids }) => id === saved.provider && ids.includes(saved.model))
      return { providers, chosen: isOffered ? routeName(saved) : undefined }
    },
    async choose({ sessionId, route: request }) {
      const route = await usableRoute(request, models)
      saveDefaultRoute(store.folder, route)
      store.markPicked(sessionId)
      store.addNews(sessionId, `The user chose ${routeName(route)} as the coder, for this session and new ones.`)
      return null
    },
  }
}
