// Carries a browser's requests to core's page API, and nobody else's.
import type { Page } from '@agent-sync/core/page'
import { STYLES } from '@agent-sync/ui/styles'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { html } from 'hono/html'
import { secureHeaders } from 'hono/secure-headers'
import { streamSSE } from 'hono/streaming'
import { timingSafeEqual } from 'hono/utils/buffer'
import { THEME } from './theme.ts'

interface ServerOptions {
  page: Page
  port: number
  token: string
  /** Leads to the link once. It is what the browser is started with, since other users can read a command line. */
  ticket: string
  script: string
  /** The one to show first. */
  project: () => string
}

const MAX_BODY_BYTES = 1_000_000
const [SELF, NONE] = [["'self'"], ["'none'"]]

export function createServer({ page, port, token, ticket, script, project }: ServerOptions): Hono {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host)
  const query = `?token=${token}`
  let isTicketUsed = false
  const app = new Hono()

  app.use(
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        connectSrc: SELF,
        imgSrc: ['data:'],
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
      strictTransportSecurity: false,
    }),
  )

  app.use(async (context, next) => {
    const { host = '', origin = `http://${host}` } = context.req.header()
    const given = context.req.query('token') ?? ''
    context.header('Cache-Control', 'no-store')
    if (hosts.includes(host) && origin === `http://${host}`) {
      if (await timingSafeEqual(given, token)) return next()
      if ((await timingSafeEqual(given, ticket)) && !isTicketUsed) {
        isTicketUsed = true
        return context.redirect(`/${query}`)
      }
    }
    return context.text('Open the link that "agent-sync ui" prints.\n请打开 agent-sync ui 输出的链接。\n', 403)
  })

  app.get('/', (context) =>
    context.html(
      html`<!doctype html>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>agent-sync</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/page.css${query}" />
        <main data-project="${project()}"></main>
        <script src="/page.js${query}"></script>`,
    ),
  )
  app.get('/page.js', (context) => context.body(script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }))
  app.get('/page.css', (context) => context.body(STYLES + THEME, 200, { 'Content-Type': 'text/css; charset=utf-8' }))

  app.post('/ask', bodyLimit({ maxSize: MAX_BODY_BYTES }), async (context) =>
    context.json(await page.ask(parse(await context.req.text()))),
  )

  app.get('/updates', (context) =>
    streamSSE(context, async (stream) => {
      const closed = new AbortController()
      stream.onAbort(() => closed.abort())
      for await (const update of page.subscribe(parse(context.req.query('request') ?? ''), closed.signal))
        await stream.writeSSE({ data: JSON.stringify(update) })
    }),
  )
  return app
}

/** What is no JSON is refused by the page API, as any other wrong request is. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
