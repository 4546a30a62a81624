import type { Context, ProviderEntry } from './dsh.ts'
import { ambientKeys, unsupported } from './releases.ts'

export interface Route {
  provider: string
  model: string
}

export interface Provider {
  id: string
  models: string[]
  /** Set when no key was found. It is not `certain` where the provider may find one in a place that we cannot see. */
  noKey?: { variables: string[]; certain: boolean }
}

export interface Models {
  /** The providers that are set up. Sends no request to a model. */
  list(): Promise<Provider[]>
  /** The most tokens that one reply may have, where DSH knows it. Rejects when the route is not set up. */
  outputLimit(route: Route): Promise<number | undefined>
}

export function openModels(ctx: Context): Models {
  function llm() {
    const service = ctx.get('llm')
    if (!service) throw unsupported('llm service')
    return service
  }

  /** With no address in the request, DSH answers from its bundled catalog, and rejects for any other provider. */
  async function catalogLimit({ provider, model }: Route): Promise<number | undefined> {
    const catalog = await llm()
      .discoverModels?.('llm-pi-ai', { provider })
      .catch(() => [])
    return catalog?.find(({ id }) => id === model)?.maxTokens
  }

  return {
    async list() {
      const entries = llm().listConfigurableProviders?.() ?? []
      const sections = ctx.get('settings')?.describe({ redactSecrets: true }) ?? []
      const describe = async ({ id }: { id: string }): Promise<Provider> => {
        // One provider that cannot list its models must not hide the others.
        const models = await llm()
          .listModels(id)
          .catch(() => [])
        const entry = entries.find(({ provider }) => provider === id)
        const section = sections.find(({ ns }) => ns === entry?.settingsNs)
        const noKey = entry && section && (await missingKey(ctx, entry, section.value))
        return { id, models: models.map((model) => model.id), noKey }
      }
      return Promise.all(llm().listProviders().map(describe))
    },
    async outputLimit(route) {
      const { maxTokens } = await llm().resolveCallConfig(route)
      return maxTokens ?? catalogLimit(route)
    },
  }
}

/** Asks only whether a key is set, never for its value. */
async function missingKey(ctx: Context, entry: ProviderEntry, section: unknown): Promise<Provider['noKey']> {
  const credentials = ctx.get('credentials')
  const named = [...entry.settingsPath, 'apiKeyEnv'].reduce((value, key) => Reflect.get(Object(value), key), section)
  const isNamed = typeof named === 'string' && named !== ''
  // A provider of the user's own that names no key needs none, like a local server.
  if (!credentials || (!isNamed && entry.declared !== false)) return undefined
  const { names, complete } = isNamed ? { names: [named], complete: true } : ambientKeys(entry)
  const signIn = isNamed ? undefined : credentials.describeRecord?.(`${entry.settingsNs}/${entry.provider}`)
  const found = await Promise.all([signIn, ...names.map((name) => credentials.describe(name))])
  if (found.some((key) => key?.configured)) return undefined
  // A provider that reads many variables, such as Bedrock, also reads files.
  return { variables: names, certain: complete && names.length <= 1 }
}
