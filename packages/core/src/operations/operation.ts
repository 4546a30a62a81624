import { codeOf, frame, inert, type JsonObject, messageOf, parseObject, asObject } from '@agent-sync/contract'
import { z } from 'zod'
import type { Caller } from '../caller.ts'
import { catchUp, catchUpQuickly, type Freshness } from '../store/catch-up.ts'
import type { Sync } from '../sync.ts'

/** No result is longer. Lists are cut before this, with a line that says how to get the rest. */
export const MAX_RESULT_CHARS = 8000
const CATCH_UP_MS = 3000

export interface CallContext {
  sync: Sync
  caller: Caller
  freshness: Freshness
  /** The health of sources that only the host knows, for `agent_watch`. */
  sources?: JsonObject
}

/** An operation as a host offers it to a model. */
export interface Operation {
  name: string
  description: string
  input: z.ZodObject
  /** It changes nothing that the person or another agent could notice. */
  readOnly: boolean
  run(context: CallContext, args: never): Promise<Outcome> | Outcome
}

interface Outcome {
  data: object
  text: string
}

export interface OperationResult extends Outcome {
  isError: boolean
}

export function defineOperation<Input extends z.ZodObject>(
  operation: Omit<Operation, 'input' | 'run'> & {
    input: Input
    run(context: CallContext, args: z.infer<Input>): Promise<Outcome> | Outcome
  },
): Operation {
  return operation
}

/** Plain JSON Schema, without the bounds that zod adds by itself. */
export function inputSchemaOf({ input }: Operation): JsonObject {
  const json = JSON.stringify(z.toJSONSchema(input), (key, value: unknown) =>
    key === '$schema' || value === Number.MAX_SAFE_INTEGER ? undefined : value,
  )
  return JSON.parse(json) as JsonObject
}

/** Checks the arguments, catches up and runs. A mistake comes back as a result from which a model can repair the call. */
export async function runOperation(
  operation: Operation,
  context: Omit<CallContext, 'freshness'>,
  rawArgs: unknown,
): Promise<OperationResult> {
  const parsed = operation.input.safeParse(withoutBlanks(rawArgs))
  if (!parsed.success) {
    const problems = parsed.error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message.slice(0, 300)}`)
    return failure(
      'bad-argument',
      `Bad arguments for ${operation.name}. ${problems.join('; ')}. It takes: ${Object.keys(operation.input.shape).join(', ') || 'nothing'}.`,
    )
  }
  try {
    const freshness = await freshen(context.sync)
    const { data, text } = await operation.run({ ...context, freshness }, parsed.data as never)
    const { behind } = freshness
    return {
      isError: false,
      data: { ...data, ...(behind && { behind }) },
      text: frame(behind ? `${text}\n${behind}` : text),
    }
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'SyncError') throw error
    return failure(codeOf(error), messageOf(error))
  }
}

/** As many lines as fit in a result. */
export function linesWithin(lines: readonly string[], maxChars = MAX_RESULT_CHARS - 600): string[] {
  let length = 0
  return lines.filter((line) => (length += line.length + 1) <= maxChars)
}

/** While another process reads history, the live files are still brought up to date. */
async function freshen(sync: Sync): Promise<Freshness> {
  const freshness = await catchUp(sync, { deadline: Date.now() + CATCH_UP_MS })
  if (!freshness.complete) await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS / 6 })
  return freshness
}

/** Models fill in optional arguments with null or "", and a host may pass their JSON on unparsed. */
function withoutBlanks(rawArgs: unknown): unknown {
  const args = typeof rawArgs === 'string' ? (parseObject(rawArgs || '{}') ?? rawArgs) : (rawArgs ?? {})
  return args === asObject(args)
    ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null && value !== ''))
    : args
}

function failure(code: string | undefined, message: string): OperationResult {
  return { isError: true, data: { error: { code, message } }, text: frame(inert(message)) }
}
