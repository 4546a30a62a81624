// DSH's real services in this process, with the plugin loaded from source. Only the model is scripted.
import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { asObject, type Envelope } from '@agent-sync/contract'
import { textOf } from '@agent-sync/contract/parser'
import { openSync } from '@agent-sync/core'
import type { Reply } from '@agent-sync/testkit/model'
import { codexSession, type SessionBuilder } from '@agent-sync/testkit/sessions'
import { Context } from '@deepseek-ai/cordis'
import Agents from '@deepseek-ai/dsh-agent'
import AgentLoop from '@deepseek-ai/dsh-agent-loop'
import CodeRuntime from '@deepseek-ai/dsh-code-runtime-worker-thread'
import Commands from '@deepseek-ai/dsh-commands'
import LocalFs from '@deepseek-ai/dsh-fs-local'
import Llm, {
  CallId,
  createUserMessage,
  type GenerateOptions,
  LlmAdapter,
  type StreamChunk,
} from '@deepseek-ai/dsh-llm'
import Sessions, { SessionId } from '@deepseek-ai/dsh-session'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import * as fileTools from '@deepseek-ai/dsh-tool-fs'
import * as todoTool from '@deepseek-ai/dsh-tool-todo'
import Tools from '@deepseek-ai/dsh-tools'
import { onTestFinished, vi } from 'vitest'
import * as plugin from '../src/index.ts'

type Step = Reply | (() => Reply | Promise<Reply>)
export type Machine = ReturnType<typeof createMachine>

/** A scratch home with one project. By default the plugin waits long, so that a busy machine changes no result. */
export function createMachine({ waitMs = 30_000 } = {}) {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'dsh-plugin-')))
  const [project, folder] = [join(home, 'blog'), join(home, '.dsh', 'agent-sync')]
  mkdirSync(project)
  writeFileSync(join(project, 'post.md'), 'draft\n')
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home)
  vi.stubEnv('AGENT_SYNC_WAIT_MS', String(waitMs))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true, force: true })
  })

  return {
    home,
    project,
    folder,
    readJson: (name: string, from = folder) => asObject(JSON.parse(readFileSync(join(from, name), 'utf8'))),
    /** Gives a function that appends steps to one Codex session. */
    codex() {
      const session = codexSession({ cwd: project, startMs: Date.now() - 60_000 })
      const path = join(home, session.path)
      mkdirSync(dirname(path), { recursive: true })
      return (act: (session: SessionBuilder) => SessionBuilder) => appendFileSync(path, act(session).take())
    },
    /** What another process finds on the bus of DSH's work, oldest first. */
    async stored(): Promise<Envelope[]> {
      const sync = await openSync({ adapters: [], machine: { home, env: {} } })
      const events = sync.bus.allEvents.search({ participants: ['dsh'], limit: 1000 })
      sync.close()
      return events.map(({ envelope }) => envelope).reverse()
    },
  }
}

export async function startHost({ project }: Machine, config?: unknown, toolMode: 'native' | 'code' = 'native') {
  const ctx = new Context()
  const model = new ScriptedModel()
  onTestFinished(() => ctx.fiber.dispose())
  await ctx.plugin(Llm)
  await ctx.plugin(Sessions)
  await ctx.plugin(SystemPrompt, {})
  if (toolMode === 'code') await ctx.plugin(CodeRuntime, {})
  await ctx.plugin(Tools, { mode: toolMode })
  await ctx.plugin(Agents)
  await ctx.plugin(AgentLoop, { agents: [] })
  await ctx.plugin(Commands)
  await ctx.plugin(LocalFs, { cwd: project })
  await ctx.plugin(fileTools, {})
  await ctx.plugin(todoTool, { allowParallelInProgress: false })
  ctx.llm.registerAdapter(['scripted'], model)
  const load = async () => ctx.plugin(plugin as never, config as never)
  const fiber = await load()

  async function openChat(meta: object = {}) {
    const { agent } = await ctx.agents.create({
      sessionId: SessionId(`session-${randomUUID()}`),
      meta: { cwd: project, ...meta },
      agentOptions: { provider: 'scripted', model: 'scripted' },
    })
    return {
      agent,
      id: agent.session.id as string,
      command: async (line: string) =>
        (await ctx.commands.execute(agent, line, [], new AbortController().signal))?.result,
      /** `told[n]` is what was new to the model at step `n`, and `results` are the turn's tool results. */
      async run(prompt: string, steps: Step[]) {
        const requests = model.script(steps)
        agent.followup(createUserMessage({ content: [{ type: 'text', text: prompt }], source: { kind: 'user' } }))
        await agent.whenIdle()
        const news = requests.map(({ messages }) =>
          messages
            .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
            .flatMap(({ content }) => content),
        )
        const results = news.flat().flatMap((block) => (block.type === 'tool-result' ? textOf(block.content) : []))
        return { requests, results, told: news.map(textOf) }
      },
    }
  }

  return { ctx, openChat, load, unload: () => fiber.dispose() }
}

class ScriptedModel extends LlmAdapter {
  #steps: Step[] = []
  #requests: GenerateOptions[] = []

  script(steps: Step[]): GenerateOptions[] {
    this.#steps = [...steps]
    return (this.#requests = [])
  }

  /** Call ids start again at every step, as those of some providers do. */
  async *stream(request: GenerateOptions): AsyncIterable<StreamChunk> {
    this.#requests.push(request)
    const step = this.#steps.shift() ?? { status: 500, text: 'The script has no step left' }
    const { text, calls = [], status, cutOff } = typeof step === 'function' ? await step() : step
    if (status) throw new Error(text)
    const blocks = [
      ...(text ? [{ type: 'text' as const, text }] : []),
      ...calls.map(({ name, args }, index) => ({
        type: 'tool-call' as const,
        id: CallId(`call_${index}`),
        name,
        arguments: typeof args === 'string' ? args : JSON.stringify(args),
      })),
    ]
    for (const [index, block] of blocks.entries()) {
      yield { type: 'block-start', index, blockType: block.type }
      yield { type: 'block-end', index, block }
    }
    yield { type: 'finish', reason: { kind: cutOff ? 'max-tokens' : calls.length > 0 ? 'tool-calls' : 'stop' } }
  }
}
