import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { removePath } from '@agent-sync/core'
import { runProgram } from './run.ts'

export const ENTRY = 'agent-sync.cjs'
const PLUGIN_TARBALL = 'dsh-plugin.tgz'

/** What `connect` installs. */
export interface Build {
  /** False for one that is made on demand, and is gone after `close`. */
  isInstalled: boolean
  /** The folder of the bundles. */
  code: () => string
  pluginTarball: () => string
  close: () => void
}

export function openBuild(): Build {
  if (import.meta.filename.endsWith('.ts')) return buildFromSource(join(import.meta.dirname, '../..'))
  const dist = import.meta.dirname
  return { isInstalled: true, code: () => dist, pluginTarball: () => join(dist, PLUGIN_TARBALL), close() {} }
}

/** A checkout builds what is asked for, so that the hooks start quickly and later changes to the source do not reach them. */
function buildFromSource(packageFolder: string): Build {
  const scratch = mkdtempSync(join(tmpdir(), 'agent-sync-build-'))
  function once(name: string, make: (path: string) => void): () => string {
    let isMade = false
    return () => {
      if (!isMade) make(join(scratch, name))
      isMade = true
      return join(scratch, name)
    }
  }
  const tsup = join(dirname(fileURLToPath(import.meta.resolve('tsup'))), 'cli-default.js')
  const plugin = dirname(fileURLToPath(import.meta.resolve('@agent-sync/dsh-plugin/package.json')))
  return {
    isInstalled: false,
    code: once('dist', (path) => runProgram([process.execPath, tsup, '--out-dir', path], { cwd: packageFolder })),
    pluginTarball: once(PLUGIN_TARBALL, (path) => runProgram(['pnpm', 'pack', '--out', path], { cwd: plugin })),
    close: () => removePath(scratch),
  }
}
