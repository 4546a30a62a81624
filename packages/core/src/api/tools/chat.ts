import { SyncError } from '@agent-sync/contract'
import { clipMiddle, formatTime, inline } from '@agent-sync/contract/internal'
import * as z from 'zod'
import { shortId } from '../../model/names.ts'
import { type Conversation, conversation } from '../../query/conversation.ts'
import type { Hit } from '../../query/hits.ts'
import { DEFAULT_HITS, search, type SearchRequest } from '../../query/search.ts'
import { renderConversation, renderHits } from '../../text/hits.ts'
import { changesForModel } from '../changes.ts'
import { assertParticipants } from '../privacy.ts'
import { allProjects, defineOperation, linesWithin, MAX_RESULT_CHARS, RECORD_LABEL } from './operation.ts'

/** Shared among the hits, so that asking for fewer gives more of each. */
const TEXT_CHARS = 6000
const CUT_ADVICE = ' "…" marks a cut. For more of one text, put words from next to the cut in query, with limit: 1.'
const PLACE = /^(?<time>[^#]+)(?:#(?<skip>\d{1,6}))?$/

export const agentChat = defineOperation({
  name: 'agent_chat',
  description: `Search or read what other agents said and did: best match first, or the latest without a query. For "how did it change X?", "它是怎么改的", "Codex 说了什么". Use deep for details in tool output, diffs or reasoning.`,
  input: z.strictObject({
    query: z.string().optional().describe('A question or keywords. A "quoted phrase" must match exactly'),
    exact: z.boolean().optional().describe('Need every word, newest first'),
    around: z.string().optional().describe("A hit's #id: read the conversation round it"),
    participants: z.array(z.string()).optional().describe('e.g. ["codex"]'),
    kinds: z
      .array(z.enum(['prompt', 'answer', 'command', 'edit', 'read', 'tool', 'plan', 'turn', 'note', 'claim']))
      .optional(),
    keyOnly: z
      .boolean()
      .optional()
      .describe('Only prompts, conclusions, edits, notes and commands that do more than look'),
    sinceMinutes: z.number().positive().optional(),
    before: z.string().optional().describe('For the next page: the value that a result gives'),
    limit: z.int().min(1).max(200).optional().describe('Default 20. Fewer hits show more of each'),
    deep: z.boolean().optional().describe('Search all of one session. Needs every word'),
    fileTarget: z
      .string()
      .optional()
      .describe('Session id prefix, title words or program name. Default: the bound one, else "*" (this project)'),
    paths: z.array(z.string()).optional().describe('Who changed these files or folders, with the diffs and why'),
    all: allProjects,
  }),
  readOnly: true,
  async run({ sync, caller }, { fileTarget, around, sinceMinutes, before, participants, kinds, paths, ...args }) {
    assertParticipants(sync, participants)
    const now = sync.now()
    const sinceTs = sinceMinutes && now - sinceMinutes * 60_000
    const filter = {
      ...args,
      session: fileTarget,
      sinceTs,
      participants: participants?.length ? participants : undefined,
    }
    if (paths?.length) {
      const { data, text } = changesForModel(sync, caller, { ...filter, paths })
      const { query, deep, keyOnly } = args
      const unused = Object.entries({ query, deep, keyOnly, around, before, kinds: kinds?.length })
        .flatMap(([name, value]) => (value ? name : []))
        .join(', ')
      return { data, text: unused ? `${text}\nNot used beside paths: ${unused}. Leave paths out to search.` : text }
    }
    if (around !== undefined) return readAround(conversation(sync, caller, { around, limit: args.limit }))
    const place = before === undefined ? undefined : parsePlace(before)
    const request: SearchRequest = {
      ...filter,
      ...place,
      kinds: kinds?.length ? kinds : undefined,
      textChars: Math.floor(TEXT_CHARS / (args.limit ?? DEFAULT_HITS)),
    }
    const found = await search(sync, caller, request)
    const scope = found.sessionId
      ? `session ${inline(shortId(sync, found.sessionId), 80)}`
      : args.all
        ? 'every project'
        : 'this project'
    if (found.hits.length === 0)
      return { data: found, text: `Searched ${scope} and found nothing.${waysToWiden(request, found.sessionId)}` }

    const lines = linesWithin(renderHits(found.hits, TEXT_CHARS))
    const hits = found.hits.slice(0, lines.length).map(withoutEnvelope)
    const more = found.more || hits.length < found.hits.length
    // Counting from a fixed time loses no hit to a tie, and repeats none when new ones arrive.
    const startTs = place?.beforeTs ?? Math.max(now, ...hits.map(({ ts }) => ts)) + 1
    const next = more ? `${new Date(startTs).toISOString()}#${(place?.skip ?? 0) + hits.length}` : undefined

    if (found.missing.length > 0) lines.push(`No hit holds: ${inline(found.missing.join(', '), 120)}.`)
    const isCut = hits.some(({ text }) => text.includes('…'))
    lines.push(`To read what came before and after a hit, give its id as around.${isCut ? CUT_ADVICE : ''}`)
    if (next)
      lines.push(`There are ${found.isRanked ? 'more' : 'older'} hits: repeat this call with before: "${next}".`)
    const order = found.isRanked ? 'best first' : 'newest first'
    const heading = `${RECORD_LABEL} From ${scope}, ${order}. It is now ${formatTime(now)}.`
    return { data: { ...found, hits, more, ...(next && { before: next }) }, text: [heading, ...lines].join('\n') }
  },
})

/** A time, and after `#` how many of the hits before it have been shown. */
function parsePlace(before: string): { beforeTs: number; skip: number } {
  const { time = '', skip = '0' } = PLACE.exec(before)?.groups ?? {}
  const beforeTs = /^\d{4}-/.test(time) ? Date.parse(time) : Number.NaN
  if (Number.isNaN(beforeTs))
    throw new SyncError(
      'bad-argument',
      '"before" must be the value that the last result gave, or a time such as 2027-01-02T15:04:05Z.',
    )
  return { beforeTs, skip: Number(skip) }
}

function readAround(found: Conversation) {
  const { events, text } = renderConversation(found, MAX_RESULT_CHARS - 800)
  const hits = events.map((event) => ({ ...withoutEnvelope(event), text: clipMiddle(event.text, TEXT_CHARS) }))
  return { data: { hits }, text: `${RECORD_LABEL} ${text}` }
}

function withoutEnvelope({ envelope: _envelope, ...hit }: Hit): Hit {
  return hit
}

function waysToWiden(request: SearchRequest, sessionId: string | undefined): string {
  const { query, deep, all, kinds, keyOnly, participants, sinceTs } = request
  const ways = [
    query && (deep || request.exact ? 'fewer or other words (each must appear)' : 'other words'),
    (kinds || keyOnly || participants || sinceTs) && 'fewer filters',
    query && !deep && `deep: true${sessionId ? '' : ' with fileTarget'} to read tool output too`,
    sessionId && (deep ? 'another fileTarget' : 'fileTarget: "*" for the whole project'),
    !sessionId && !all && 'all: true for every project',
  ].filter(Boolean)
  return ways.length > 0 ? ` Try ${ways.join('; or ')}.` : ''
}
