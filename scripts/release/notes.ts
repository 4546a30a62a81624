// Prints what the changelogs say of the current version: the apps first, and each entry once.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../root.ts'
import { readVersion } from './packages.ts'

const APPS = ['cli', 'dsh-plugin', 'delegate-coder']
const heading = `${readVersion()}\n`
const patterns = [...APPS, '*'].map((name) => `packages/${name}/CHANGELOG.md`)
const printed = new Set<string>()

for (const path of patterns.flatMap((pattern) => globSync(pattern, { cwd: ROOT }).sort())) {
  const [title = '', ...releases] = readFileSync(join(ROOT, path), 'utf8').split(/^## /m)
  const release = releases.find((text) => text.startsWith(heading)) ?? ''
  const entries = (release.match(/^- .*(?:\n+ .*)*/gm) ?? []).filter((entry) => !printed.has(entry))
  for (const entry of entries) printed.add(entry)
  if (entries.length > 0) console.log(`#${title}${entries.join('\n\n')}\n`)
}
