// Which model codes in a session.
import * as z from 'zod'
import type { Lead, Models, Route } from './host/index.ts'
import type { Settings } from './settings.ts'
import { messageOf } from './text.ts'

export const SET_MODEL_TOOL = 'set_coding_model'

export const LASTING_DEFAULT =
  'For a lasting default, set provider and model in the config of the delegate-coder row (in .agent-presets/dual-ai/agent.cordis.yml under the DSH home, or in the patch file that names the row).'

export const RouteRequest = z.object({
  route: z.string().trim().min(1).describe('"show", "default", or "provider/model".'),
})

const MAX_MODELS_PER_PROVIDER = 20

export function routeName({ provider, model }: Route): string {
  return `${provider}/${model}`
}

/** The choice is read back from the session's own log, so it lasts across a restart and follows a fork. */
export function sessionRoute(lead: Pick<Lead, 'successfulCalls'>, settings: Settings): Route {
  const requests = lead
    .successfulCalls(SET_MODEL_TOOL)
    .flatMap((args) => RouteRequest.safeParse(args).data?.route ?? [])
  const latest = requests.findLast((request) => request.toLowerCase() !== 'show')
  return parseRoute(latest ?? '') ?? defaultRoute(settings)
}

/** Throws on a mistake: only a call that succeeds changes the session's route. */
export async function setCodingModel(request: string, lead: Lead, models: Models, settings: Settings): Promise<string> {
  switch (request.toLowerCase()) {
    case 'show':
      return describe(sessionRoute(lead, settings), models, settings)
    case 'default':
      return describe(defaultRoute(settings), models, settings)
  }
  const route = parseRoute(request)
  const problem = route ? await whyNotOffered(route, models) : 'it is not "show", "default" or "provider/model"'
  if (route && !problem) return describe(route, models, settings)
  const current = routeName(sessionRoute(lead, settings))
  throw new Error(`Cannot use "${request}": ${problem}. The coder stays ${current}. Choices: ${await choices(models)}.`)
}

export async function choices(models: Models): Promise<string> {
  const lists = [...(await models.list())].map(([provider, ids]) => {
    const shown = ids.slice(0, MAX_MODELS_PER_PROVIDER).map((model) => routeName({ provider, model }))
    const rest = ids.length - shown.length
    return rest > 0 ? [...shown, `${rest} more from ${provider}`] : shown
  })
  return lists.flat().join(', ') || 'none, as DSH has no provider set up'
}

function defaultRoute({ provider, model }: Settings): Route {
  return { provider, model }
}

/** A model's id may itself hold slashes, as on OpenRouter. */
function parseRoute(text: string): Route | undefined {
  const [, provider, model] = /^([^/\s]+)\s*\/\s*(\S.*)$/.exec(text) ?? []
  return provider && model ? { provider, model } : undefined
}

/** Some providers accept any id until the first request, so a typo is caught against their list. */
async function whyNotOffered(route: Route, models: Models): Promise<string | undefined> {
  const listed = (await models.list()).get(route.provider)
  if (listed?.length && !listed.includes(route.model)) return `${route.provider} lists no such model`
  return whyNotSetUp(route, models)
}

function whyNotSetUp(route: Route, models: Models): Promise<string | undefined> {
  return models.outputLimit(route).then(() => undefined, messageOf)
}

async function describe(route: Route, models: Models, settings: Settings): Promise<string> {
  const problem = await whyNotSetUp(route, models)
  return [
    `model: ${routeName(route)}`,
    `default: ${routeName(defaultRoute(settings))}`,
    ...(problem ? [`problem: this route is not set up (${problem})`] : []),
    `choices: ${await choices(models)}`,
    `This is the coder for this session; the lead's model is unchanged. ${LASTING_DEFAULT}`,
  ].join('\n')
}
