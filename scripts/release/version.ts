// Applies the changesets, and renames the tarballs in the docs to match.
import { execSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PAGES } from '../docs/pages.ts'
import { ROOT } from '../root.ts'
import { readVersion } from './packages.ts'

const run = (command: string) => execSync(command, { cwd: ROOT, stdio: 'inherit' })

const before = readVersion()
run('changeset version')
const after = readVersion()

for (const page of PAGES) {
  const path = join(ROOT, page.path)
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(`-${before}.tgz`, `-${after}.tgz`))
}
run('pnpm install --lockfile-only --no-frozen-lockfile')
run('oxfmt')
