import { readFile } from 'node:fs/promises'
import { join } from 'node:path'

export const SCRIPT_FILE = 'page.js'

export const SOURCE_CONDITIONS = ['@agent-sync/source']

export const SCRIPT_OPTIONS = {
  format: 'iife',
  platform: 'browser',
  target: 'es2022',
  minify: true,
  define: { 'process.env.NODE_ENV': '"production"' },
} as const

/** The page's code. A checkout builds it now. */
export async function readScript(): Promise<string> {
  if (!import.meta.filename.endsWith('.ts')) return readFile(join(import.meta.dirname, SCRIPT_FILE), 'utf8')
  const { build } = await import('esbuild')
  const entryPoints = [join(import.meta.dirname, 'client/index.tsx')]
  const { outputFiles } = await build({
    ...SCRIPT_OPTIONS,
    conditions: SOURCE_CONDITIONS,
    entryPoints,
    bundle: true,
    write: false,
  })
  return outputFiles[0]!.text
}
