import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readText } from 'node:stream/consumers'
import { asksForTitle, type ModelRequest, type Protocol, readRequest } from './request.ts'
import { fail, type Reply, say, type Step } from './steps.ts'
import { encodeReply } from './wire.ts'

export interface ScriptOptions {
  /** Answer only requests to `model.url(route)`. */
  route?: string
  /** Answer only the requests that pass, ahead of scripts without a `when`. */
  when?: (request: ModelRequest) => boolean
}

export interface Script {
  /** The request that each step answered, in order. */
  requests: ModelRequest[]
  /** The steps that no request has taken yet. */
  remaining: Step[]
}

export interface ScriptedModel {
  /** A base URL, with or without a `/v1` after it, for any of the three protocols. */
  url: (route?: string) => string
  /** Each request takes the next step of the newest script that matches it and has one left. */
  script: (steps: readonly Step[], options?: ScriptOptions) => Script
  /** Every request, those for a title aside. */
  requests: ModelRequest[]
  /** Rejects with the first error that a step threw, so that an assertion in a step fails its test. */
  close: () => Promise<void>
}

const ENDPOINT = /^\/(?<route>[^/]+)(?:\/v1)?\/(?<path>[^?]+)/
const PROTOCOLS: Record<string, Protocol> = { responses: 'responses', 'chat/completions': 'chat', messages: 'messages' }

/** Serves scripted replies on loopback. A request that no script answers gets HTTP 400, which programs do not retry. */
export async function startModel(): Promise<ScriptedModel> {
  const scripts: (Script & ScriptOptions)[] = []
  const requests: ModelRequest[] = []
  const errors: unknown[] = []

  async function replyTo(request: ModelRequest): Promise<Reply> {
    if (asksForTitle(request)) return say('Scripted session')
    requests.push(request)
    const open = scripts.filter(
      ({ remaining, route = request.route }) => remaining.length > 0 && route === request.route,
    )
    const script = open.findLast(({ when }) => when?.(request)) ?? open.findLast(({ when }) => !when)
    script?.requests.push(request)
    const step = script?.remaining.shift() ?? fail(400, `No scripted step is left for route ${request.route}`)
    return typeof step === 'function' ? step(request) : step
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { route = '', path = '' } = ENDPOINT.exec(incoming.url ?? '')?.groups ?? {}
    const protocol = PROTOCOLS[path]
    if (incoming.method !== 'POST' || !protocol) return sendError(response, 404, 'Not a model endpoint')
    const request = readRequest(protocol, route, incoming.headers, await readText(incoming))
    await sendReply(response, request, await replyTo(request))
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (incoming.complete) errors.push(error)
      if (response.headersSent) response.destroy()
      else sendError(response, 400, String(error))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo

  return {
    requests,
    url: (route = 'main') => `http://127.0.0.1:${port}/${route}`,
    script(steps, options) {
      const script = { ...options, requests: [], remaining: [...steps] }
      scripts.push(script)
      return script
    },
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
      if (errors.length > 0) throw errors[0]
    },
  }
}

async function sendReply(response: ServerResponse, request: ModelRequest, reply: Reply): Promise<void> {
  if (reply.status) return sendError(response, reply.status, reply.text)
  const { opening, closing } = encodeReply(request.protocol, request.model, reply)
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(opening.join(''))
  await reply.pause?.()
  response.end(closing.join(''))
}

function sendError(response: ServerResponse, status: number, message = ''): void {
  response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ type: 'error', error: { type: 'scripted_error', message } }))
}
