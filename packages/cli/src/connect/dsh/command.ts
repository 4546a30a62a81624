// The person's own `dsh`, which alone knows what a profile comes to.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { asString } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { attempt } from '@agent-sync/contract/internal'
import { dshHome } from '@agent-sync/core/internal'
import { runProgram } from '../run.ts'
import { EditedFile } from '../settings-file.ts'
import { namesIn, type Profile } from './profiles.ts'

const PACKAGE = 'node_modules/@deepseek-ai/dsh'

/** Runs it with these arguments, and gives its output. */
export type Dsh = (...args: string[]) => string

/** The one on the PATH, else the newest that npx has fetched or that DSH 0.1 has linked beside its profiles. */
export function findDsh(machine: Machine): Dsh | undefined {
  const { home, env } = machine
  // The `dsh` from PyPI does not start without the variable.
  const options = { env: { ...env, DSH_HOME: dshHome(machine) } }
  const onPath: Dsh = (...args) => runProgram(['dsh', ...args], options)
  if (isDsh(onPath)) return onPath
  const caches = [env.npm_config_cache, join(home, '.npm'), env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'npm-cache')]
  const [newest] = caches
    .flatMap((cache) => (cache ? namesIn(join(cache, '_npx')).map((name) => join(cache, '_npx', name)) : []))
    .concat(join(dshHome(machine), 'profiles'))
    .flatMap((folder) => {
      const manifest = new EditedFile(join(folder, PACKAGE, 'package.json'))
      const script = join(folder, PACKAGE, asString(manifest.get(['bin', 'dsh'])) ?? 'lib/bin.js')
      // The suffix puts a release after its own release candidates.
      return existsSync(script) ? { script, version: `${asString(manifest.value.version)}-z` } : []
    })
    .sort((a, b) => b.version.localeCompare(a.version, 'en', { numeric: true }))
  return newest && ((...args) => runProgram([process.execPath, newest.script, ...args], options))
}

/** Debian has another program of that name, which tells its version in a sentence. */
function isDsh(dsh: Dsh): boolean {
  return /^\d+\.\d+\S*$/m.test(attempt(() => dsh('--version')) ?? '')
}

/** The ids of the rows that the profile has twice, with which DSH 0.1 does not start. Throws if DSH cannot compose it. */
export function repeatedRows(dsh: Dsh, { name }: Profile): string[] {
  // DSH prints its own YAML, in which each row starts a line.
  const rows = dsh('--profile', name, '--dump-config').split(/^- /m)
  const ids = rows.flatMap((row) => /^(?: {2})?id: (.+)/m.exec(row)?.[1] ?? [])
  return [...new Set(ids.filter((id, index) => ids.indexOf(id) !== index))]
}
