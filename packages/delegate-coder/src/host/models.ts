import type { Context } from './dsh.ts'

export interface Route {
  provider: string
  model: string
}

export interface Models {
  /** Model ids by provider, for the providers that are set up. */
  list(): Promise<Map<string, string[]>>
  /** The most tokens that one reply may have, where DSH knows it. Rejects when the route is not set up. */
  outputLimit(route: Route): Promise<number | undefined>
}

export function openModels({ llm }: Context): Models {
  /** With no address in the request, DSH answers from its bundled catalog, and rejects for any other provider. */
  async function catalogLimit({ provider, model }: Route): Promise<number | undefined> {
    const catalog = await llm.discoverModels?.('llm-pi-ai', { provider }).catch(() => [])
    return catalog?.find(({ id }) => id === model)?.maxTokens
  }

  return {
    async list() {
      const lists = new Map<string, string[]>()
      for (const { id: provider } of llm.listProviders()) {
        // One provider that cannot list its models must not hide the others.
        const models = await llm.listModels(provider).catch(() => [])
        lists.set(
          provider,
          models.map(({ id }) => id),
        )
      }
      return lists
    },
    async outputLimit(route) {
      const { maxTokens } = await llm.resolveCallConfig(route)
      return maxTokens ?? catalogLimit(route)
    },
  }
}
