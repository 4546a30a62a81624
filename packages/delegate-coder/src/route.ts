// Which model codes in a session.
import { asObject, asString, messageOf } from '@agent-sync/contract'
import * as z from 'zod'
import type { Lead, Models, Provider, Route } from './host/index.ts'
import { saveDefaultRoute, type Settings } from './settings.ts'
import type { Store } from './store.ts'

export const SET_MODEL_TOOL = 'set_coding_model'

export const RouteRequest = z.object({
  route: z.string().trim().min(1).describe('"show", "default", or "provider/model".'),
  asDefault: z.boolean().optional().describe('Also keep this provider/model for new sessions.'),
})

export interface Setup {
  models: Models
  settings: Settings
  store: Store
}

const MAX_MODELS_PER_PROVIDER = 20

export function routeName({ provider, model }: Route): string {
  return `${provider}/${model}`
}

/**
 * The choice is read back from the session's own log, so it lasts across a restart and follows a fork.
 * The card's picker sets the default, and ends the choices made before it.
 */
export function sessionRoute(lead: Lead, { settings, store }: Setup): Route {
  const requests = lead.successfulCalls(SET_MODEL_TOOL, store.pickedAt(lead.sessionId)).map(requestOf)
  const latest = requests.findLast(({ route }) => route.toLowerCase() !== 'show')
  return parseRoute(latest?.route ?? '') ?? defaultRoute(settings)
}

/** Throws on a mistake: only a call that succeeds changes the session's route. */
export async function setCodingModel(args: unknown, lead: Lead, setup: Setup): Promise<string> {
  const { route: request, asDefault } = requestOf(args)
  const current = sessionRoute(lead, setup)
  if (request.toLowerCase() === 'show') return describe(current, setup)
  if (request.toLowerCase() === 'default') return describe(defaultRoute(setup.settings), setup)
  const route = await usableRoute(request, setup.models).catch(async (error: unknown) => {
    const others = listChoices(await setup.models.list())
    throw new Error(`${messageOf(error)} The coder stays ${routeName(current)}. Choices: ${others}.`)
  })
  if (!asDefault) return describe(route, setup)
  saveDefaultRoute(setup.store.folder, route)
  return describe(route, { ...setup, settings: { ...setup.settings, ...route } })
}

/** Throws with the reason when `request` names no model that can code. */
export async function usableRoute(request: string, models: Models): Promise<Route> {
  const route = parseRoute(request)
  const problem = route ? await problemOf(route, models) : { text: 'it is not "show", "default" or "provider/model"' }
  if (route && (!problem || problem.mayWork)) return route
  throw new Error(`Cannot use "${request}": ${problem?.text}.`)
}

/** The providers that can code, as far as DSH knows. */
export function withKeys(providers: readonly Provider[]): Provider[] {
  return providers.filter(({ models, noKey }) => models.length > 0 && !noKey)
}

export function listChoices(providers: readonly Provider[]): string {
  const lists = withKeys(providers).map(({ id: provider, models }) => {
    const shown = models.slice(0, MAX_MODELS_PER_PROVIDER).map((model) => routeName({ provider, model }))
    const rest = models.length - shown.length
    return rest > 0 ? [...shown, `${rest} more from ${provider}`] : shown
  })
  return lists.flat().join(', ') || 'none, as no provider in DSH has a key'
}

/** Models also write the flag as a string. */
function requestOf(args: unknown) {
  const { route, asDefault } = asObject(args)
  return { route: asString(route)?.trim() ?? '', asDefault: asDefault === true || asDefault === 'true' }
}

function defaultRoute({ provider, model }: Settings): Route {
  return { provider, model }
}

/** A model's id may itself hold slashes, as on OpenRouter. */
function parseRoute(text: string): Route | undefined {
  const [, provider, model] = /^([^/\s]+)\s*\/\s*(\S.*)$/.exec(text) ?? []
  return provider && model ? { provider, model } : undefined
}

async function problemOf(route: Route, models: Models): Promise<{ text: string; mayWork?: boolean } | undefined> {
  const { models: listed = [], noKey } = (await models.list()).find(({ id }) => id === route.provider) ?? {}
  const text = `${route.provider} has no key in DSH's model settings${noKey?.variables[0] ? `, and ${noKey.variables[0]} is not set` : ''}`
  if (noKey?.certain) return { text }
  // Some providers accept any id until the first request, so a typo is caught against their list.
  if (listed.length > 0 && !listed.includes(route.model)) return { text: `${route.provider} lists no such model` }
  return models.outputLimit(route).then(
    () => noKey && { text, mayWork: true },
    (error: unknown) => ({ text: `it is not set up in DSH (${messageOf(error)})` }),
  )
}

async function describe(route: Route, { models, settings }: Setup): Promise<string> {
  const problem = await problemOf(route, models)
  const lasting = routeName(defaultRoute(settings))
  return [
    `model: ${routeName(route)}`,
    `default: ${lasting}`,
    ...(problem ? [`problem: ${problem.text}`] : []),
    ...(settings.mistake ? [`settings: ${settings.mistake}. No coder starts until that is fixed.`] : []),
    `choices: ${listChoices(await models.list())}`,
    routeName(route) === lasting
      ? "This is the coder for this session and for new ones. The lead's model is unchanged."
      : "This is the coder for this session only: asDefault keeps it for new ones. The lead's model is unchanged.",
  ].join('\n')
}
