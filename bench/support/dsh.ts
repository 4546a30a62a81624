// The real DSH with a scripted model, from the end-to-end tests.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type {} from '../../e2e/support/global-setup.ts'
import type { Bench } from './bench.ts'
import type { Home } from './home.ts'

export const HAS_DSH = existsSync(join(import.meta.dirname, '../../e2e/node_modules'))

export const NO_DSH = 'DSH is not installed, so these rows are left out. Run: pnpm --dir e2e install'

export type Dsh = Awaited<ReturnType<typeof startDsh>>

/** Starts DSH's web host on the home's sessions and store. */
export async function startDsh(bench: Bench, home: Home, { withPlugin = true } = {}) {
  const e2e = await import('../../e2e/support/index.ts')
  const world = await e2e.openWorld()
  const [patch, probeFile] = [join(world.root, 'probe.yml'), join(world.root, 'probe.jsonl')]
  Object.assign(world.env, {
    CODEX_HOME: join(home.folder, '.codex'),
    AGENT_SYNC_HOME: home.dataFolder,
  })
  const row = { id: 'probe', name: bench.workload('dsh-probe'), config: { file: probeFile, withPlugin } }
  await world.write(patch, JSON.stringify([{ insert: [row] }]))
  const web = await e2e.startDshWeb(world, { args: ['--patch', patch] })

  /** What the probe has timed under this name. */
  function timings(name: string, sinceMs: number, untilMs = Infinity): number[] {
    const lines = readFileSync(probeFile, 'utf8').trimEnd().split('\n')
    const reports = lines.map((line) => JSON.parse(line) as { what: string; ms: number; at: number })
    return reports
      .filter(({ what, ms, at }) => what === name && at - ms >= sinceMs && at <= untilMs)
      .map(({ ms }) => ms)
  }
  return { e2e, world, web, timings }
}
