import { join } from 'node:path'
import { execaNode } from 'execa'
import { NEEDLES } from '../corpus/generate.ts'
import { type Bench, type Group, indexedHomes } from '../support/bench.ts'
import { type Call, type Interface, timeCall, toolCalls } from '../support/calls.ts'
import type { Home } from '../support/home.ts'
import { CHANGED_FILE, createChanger } from '../support/hooks.ts'
import { inside } from '../support/measure.ts'
import { type LiveSession, startSession } from '../support/peer.ts'

export const library: Group = {
  title: 'In process, as a library',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'year')) {
      const peer = startSession(home)
      const host = execaNode(bench.workload('library'), {
        ...inside(home),
        nodeOptions: [],
        stderr: 'inherit',
        reject: false,
      })
      const ask: Interface = async (name, args) => {
        await host.sendMessage({ name, args: { ...args } })
        return (await host.getOneMessage()) as Awaited<ReturnType<Interface>>
      }
      try {
        // The first digest sums up the corpus's last hour.
        await ask('digest', {})
        for (const call of [...searches(), ...steps(home, peer), ...functions(bench, home, peer), ...toolCalls(peer)]) {
          const quantities = await timeCall(ask, call, (call.targetMs ? 70 : 7) * bench.runs)
          yield { work: call.work, corpus: home.name, quantities }
        }
      } finally {
        host.kill()
      }
    }
  },
}

function searches(): Call[] {
  const search = (what: string, query: string, expected: string): Call => {
    return { work: `\`search\`, ${what}`, name: 'search', args: () => ({ query }), expected, targetMs: 10 }
  }
  return [
    search('a rare word', NEEDLES.prompt, NEEDLES.prompt),
    search('a common word', 'property', 'property'),
    search('three common words', 'the read only', 'only'),
    search('Chinese', '类型', '类型'),
    search('a file', 'src/checker .ts', 'src/checker'),
    search('words that never meet', `${NEEDLES.prompt} property`, NEEDLES.prompt),
  ]
}

/** Each includes catching up. */
function steps({ project }: Home, peer: LiveSession): Call[] {
  let count = 0
  const step = (work: string, name: string, args: Call['args'], expected: string): Call => {
    return { work, name, args, expected, targetMs: 2 }
  }
  return [
    step('Gate, an edit that passes', 'gate', () => ({ path: join(project, `own-${count++}.ts`) }), 'pass'),
    step('Gate, a command that passes', 'gate', () => ({ command: `npm run lint -- ${count++}` }), 'pass'),
    step('Gate, with news that stops an edit', 'gate', () => ({ path: join(project, peer.works()) }), 'stop'),
    step('Digest, with news', 'digest', () => ({ after: peer.works() }), 'src/news-'),
    step('Digest, with none', 'digest', () => ({}), 'null'),
  ]
}

/** What no tool offers. */
function functions(bench: Bench, home: Home, { sessionId }: LiveSession): Call[] {
  const change = createChanger(bench, home)
  return [
    { work: '`conversation`', name: 'show', args: () => ({ session: sessionId }), expected: 'src/news-' },
    { work: '`undo`', name: 'undo', args: () => ({ id: change() }), expected: CHANGED_FILE },
  ]
}
