// Scores search by questions whose answers are known.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { catchUp, openSync, search, setConnected, USER } from '@agent-sync/core'
import { ADAPTERS } from '../workloads/adapters.ts'

/** `sessions` are the ids of those that answer it. */
type Labels = { question: string; keywords: string; sessions: string[] }[]

export interface SearchScore {
  asked: number
  missed: Record<'question' | 'keywords', string[]>
}

const FIRST_SESSIONS = 5

/** `folder` is laid out like a home folder. Nothing is written to it. */
export async function scoreSearch(folder: string, labelsFile: string): Promise<SearchScore> {
  const labels = JSON.parse(readFileSync(labelsFile, 'utf8')) as Labels
  const data = mkdtempSync(join(tmpdir(), 'agent-sync-score-'))
  const sync = await openSync({
    adapters: ADAPTERS,
    machine: { home: resolve(folder), env: { AGENT_SYNC_HOME: data } },
  })
  try {
    // A program such as Claude Code is read only once it is connected.
    for (const { participant } of ADAPTERS) setConnected(sync, participant, true)
    await catchUp(sync)
    const score: SearchScore = { asked: labels.length, missed: { question: [], keywords: [] } }
    for (const label of labels) {
      for (const form of ['question', 'keywords'] as const) {
        const { hits } = await search(sync, { participant: USER, cwd: data }, { query: label[form], all: true })
        const first = [...new Set(hits.map(({ sessionId }) => sessionId))].slice(0, FIRST_SESSIONS)
        if (!first.some((id) => label.sessions.includes(id))) score.missed[form].push(label[form])
      }
    }
    return score
  } finally {
    sync.close()
    rmSync(data, { recursive: true, force: true })
  }
}
