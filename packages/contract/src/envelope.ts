// Exported as `@agent-sync/contract/schema`: zod takes longer to load than Node does to start.
import * as z from 'zod'

const base = {
  /** `participant:sessionId:key`. Envelopes with one id describe one event, and merge. */
  id: z.string().min(1),
  participant: z.string().min(1),
  sessionId: z.string().min(1),
  /** The file that told of the event, `hook`, or `live` for what a host or an operation reported itself. */
  sourceId: z.string().min(1),
  /** When it happened or began, in Unix milliseconds, by the record's own clock. */
  ts: z.number(),
  /** The folder it happened in; empty when unknown. */
  cwd: z.string(),
  /** Where its record starts in the file. Absent when the record's place says nothing about order. */
  offset: z.number().optional(),
  /** Set by merging: the fields that only a hook has told, in an envelope that a transcript has told too. */
  observed: z.array(z.string()).optional(),
}

/** A call and its result are two envelopes with one id, so each may leave out what the other knows. */
const call = {
  /** A command that ran is `done`, whatever its exit code. `denied` never ran. */
  status: z.enum(['running', 'done', 'failed', 'denied']),
  endedAt: z.number().optional(),
}

/** Absent for a POSIX shell. */
const shell = z.literal('powershell').optional()

/** The envelope id of the script that made this call, or that stands for it until it has a record of its own. */
const script = z.string().optional()

const sessionRef = z.strictObject({ participant: z.string(), sessionId: z.string() })

/** What happened to the lines of one file. */
const filePatch = {
  path: z.string(),
  /** Line counts of the whole change, also where `patch` is cut or absent. */
  added: z.number(),
  removed: z.number(),
  /** Unified hunks, with no file header. A hunk whose line numbers are unknown opens with a bare `@@`. */
  patch: z.string().optional(),
}

function kind<const Kind extends string, Shape extends z.ZodRawShape>(name: Kind, shape: Shape) {
  return z.strictObject({ ...base, kind: z.literal(name), ...shape })
}

export const EnvelopeSchema = z.discriminatedUnion('kind', [
  kind('session', {
    title: z.string().optional(),
    /** The person chose the title, so it beats a later generated one. */
    renamed: z.literal(true).optional(),
    /** Makes this session a sub-agent of that one. */
    parentSessionId: z.string().optional(),
    /** A sub-agent that this session started. */
    childSessionId: z.string().optional(),
    /** A sub-agent whose records do not name its parent. */
    unclaimed: z.literal(true).optional(),
    forkedFrom: z.string().optional(),
    branch: z.string().optional(),
    /** The session went on in this `cwd` and on this `branch`. `ts` is when it last came there. */
    moved: z.literal(true).optional(),
    /** The program's own housekeeping, not a person's session. */
    internal: z.literal(true).optional(),
  }),
  kind('prompt', {
    text: z.string(),
    /** Written by a parent agent, not by a person. */
    delegated: z.literal(true).optional(),
    /** Machine text that starts a turn, such as a scheduled task or another agent's message. */
    automatic: z.literal(true).optional(),
    /** How it was said, if not as a message between turns: in refusing a call, to the agent's question, and so on. */
    via: z.enum(['rejection', 'answer', 'command', 'queue', 'goal']).optional(),
    /** What the agent had asked, for an `answer`. */
    question: z.string().optional(),
  }),
  kind('answer', {
    text: z.string(),
    /** True for a conclusion, false for a remark on the way, absent when the program does not say. */
    final: z.boolean().optional(),
  }),
  /** What a compaction put in place of the conversation so far. */
  kind('summary', { text: z.string() }),
  kind('command', {
    ...call,
    command: z.string().optional(),
    shell,
    script,
    exitCode: z.number().optional(),
    /** The start and the end of what it printed. */
    output: z.string().optional(),
    /** The host keeps it running after the turn ends. */
    background: z.literal(true).optional(),
  }),
  kind('edit', {
    ...call,
    /** Absolute, with both ends of a move. */
    paths: z.array(z.string()),
    /** Those of `paths` that the edit removes. */
    removed: z.array(z.string()).optional(),
    /** It failed while writing, so some of the files may have changed. */
    partial: z.literal(true).optional(),
    /** It replaces a whole file, whatever that held. Until its result tells, no line counts as removed. */
    rewrite: z.literal(true).optional(),
    patches: z.array(z.strictObject(filePatch)).optional(),
    script,
  }),
  /** One file, as it was seen to change on the disk. No parser gives this kind. */
  kind('change', {
    ...filePatch,
    /** False if it only happened during the call, so that somebody else may have made it. */
    certain: z.boolean(),
    /** The envelope id of that call. */
    call: z.string().optional(),
    /** Opaque names of its versions. One is absent where there was no file. */
    before: z.string().optional(),
    after: z.string().optional(),
    /** For an undo, which has no patch: the ids of the changes whose lines it takes away or brings back. */
    undoes: z.array(z.string()).optional(),
  }),
  /** What git was seen to bring into the checkout at `cwd`, which is nobody's writing. No parser gives this kind. */
  kind('checkout', {
    action: z.enum(['pull', 'switch', 'merge', 'rebase', 'reset', 'stash', 'other']),
    /** A branch, or the start of a commit's id. */
    from: z.string().optional(),
    to: z.string().optional(),
    /** How many files it brought in, changed or took away. */
    files: z.number(),
    /** As for a `change`. */
    certain: z.boolean(),
    call: z.string().optional(),
  }),
  kind('read', {
    ...call,
    paths: z.array(z.string()),
    /** The first and the last line of a partial read, counted from 1. `[0, 0]` for a search of the file. */
    lines: z.tuple([z.number(), z.number()]).optional(),
  }),
  kind('tool', {
    ...call,
    name: z.string().optional(),
    /** An excerpt of its input. */
    text: z.string().optional(),
    /** A program that calls other tools, as in code mode. */
    script: z.literal(true).optional(),
    /** The commands that a script is sure to start. They may leave no record until they end. */
    commands: z.array(z.strictObject({ command: z.string(), cwd: z.string(), shell })).optional(),
  }),
  kind('plan', {
    items: z.array(
      z.strictObject({
        id: z.string().optional(),
        text: z.string().optional(),
        status: z.enum(['pending', 'in_progress', 'completed', 'deleted']).optional(),
      }),
    ),
    /** The items change those of the last plan that have their ids, instead of replacing it. */
    update: z.literal(true).optional(),
    /** A call's `running` or `failed` plan did not take effect. */
    status: call.status.optional(),
  }),
  kind('turn', {
    phase: z.enum(['started', 'completed', 'aborted', 'failed', 'undone']),
    /** Why it failed. */
    text: z.string().optional(),
    /** For `undone`: the person took back the last `turns` turns, or all from `offset` on in the file `sourceId`. */
    undo: z
      .union([z.strictObject({ turns: z.number() }), z.strictObject({ sourceId: z.string(), offset: z.number() })])
      .optional(),
  }),
  /** The session's totals so far. */
  kind('usage', { inputTokens: z.number(), outputTokens: z.number() }),
  kind('note', {
    text: z.string(),
    paths: z.array(z.string()).optional(),
    /** The session whose work the author takes over. */
    takesOver: sessionRef.optional(),
    /** The one session that it is for. */
    to: sessionRef.optional(),
    /** The id of the note that it answers: what follows the last colon of that note's `id`. */
    replyTo: z.string().optional(),
    /** It reaches later sessions too. */
    pinned: z.literal(true).optional(),
    /** From then on it reaches nobody. */
    resolvedAt: z.number().optional(),
  }),
  /** On one file, folder or glob, or on one command. */
  kind('claim', {
    paths: z.array(z.string()),
    command: z.string().optional(),
    text: z.string().optional(),
    expiresAt: z.number(),
    /** When it was released or taken. */
    endedAt: z.number().optional(),
  }),
  kind('heartbeat', {}),
])

export type Envelope = z.infer<typeof EnvelopeSchema>
export type Kind = Envelope['kind']
export type EnvelopeOf<K extends Kind> = Extract<Envelope, { kind: K }>
export type FilePatch = NonNullable<EnvelopeOf<'edit'>['patches']>[number]
export type CallStatus = z.infer<typeof call.status>
