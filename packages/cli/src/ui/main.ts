import { once } from 'node:events'
import { createServer as createHttpServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { openSync, startBackground } from '@agent-sync/core'
import { openPage, startProject } from '@agent-sync/core/page'
import { PARTICIPANTS } from '@agent-sync/participants'
import { getRequestListener } from '@hono/node-server'
import open from 'open'
import { print, warn } from '../terminal/output.ts'
import { readScript } from './script.ts'
import { createServer } from './server.ts'
import { newToken, openToken } from './token.ts'

const LOOPBACK = '127.0.0.1'
const USUAL_PORT = 7962
const KEEP_TOKEN_MS = 600_000
/** A wait for the store's lock holds up every request. */
const LOCK_WAIT_MS = 1000
/** The first screen comes before history and the inbox. */
const DELAYS = { historyDelayMs: 3000, inboxDelayMs: 5000 }

export async function runUi(options: { port?: number; open: boolean }): Promise<void> {
  const script = await readScript()
  const sync = await openSync({ ...PARTICIPANTS, waitMs: LOCK_WAIT_MS, toleratesBadSettings: true })
  const http = createHttpServer()
  const port = await listen(http, options.port)
  const { token, keep } = openToken(sync.folder, port)
  const ticket = newToken()
  const project = () => startProject(sync, process.cwd())
  const app = createServer({ page: openPage({ open: async () => sync }), port, token, ticket, script, project })
  http.on('request', getRequestListener(app.fetch))

  const onError = (_where: string, error: unknown) => warn(messageOf(error))
  const background = startBackground(sync, { alwaysWatch: true, ...DELAYS, onError })
  const keeping = setInterval(keep, KEEP_TOKEN_MS)
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
  const linkWith = (secret: string) => `http://${LOOPBACK}:${port}/?token=${secret}`
  keep()
  print(linkWith(token))
  warn('Whoever has this link can read the sessions and undo changes. Press Ctrl+C to stop.')
  if (options.open) open(linkWith(ticket)).catch(() => warn('No browser could be started. Open the link yourself.'))

  await stopped
  clearInterval(keeping)
  keep()
  http.close().closeAllConnections()
  await background.close()
  sync.close()
}

/** With no port given, another serves if the usual one is taken. */
async function listen(http: Server, port: number | undefined): Promise<number> {
  try {
    await once(http.listen(port ?? USUAL_PORT, LOOPBACK), 'listening')
    return (http.address() as AddressInfo).port
  } catch (cause) {
    if (port === undefined) return listen(http, 0)
    const reason = codeOf(cause) === 'EADDRINUSE' ? 'it is in use' : messageOf(cause)
    throw new SyncError('bad-argument', `Cannot listen on port ${port}: ${reason}. Give another, or leave out --port.`)
  }
}
