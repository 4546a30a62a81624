import { existsSync } from 'node:fs'
import { cp, mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import type { TestProject } from 'vitest/node'

declare module 'vitest' {
  interface ProvidedContext {
    /** A repository with the checkout's present files, in which `pnpm dist` has run. */
    clone: string
  }
}

const CHECKOUT = join(import.meta.dirname, '../..')

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const clone = await realpath(await mkdtemp(join(tmpdir(), 'agent-sync-clone-')))
  const inClone = execa({ cwd: clone, env: { pnpm_config_verify_deps_before_run: undefined } })
  const listing = await execa({ cwd: CHECKOUT })`git ls-files -z --cached --others --exclude-standard`
  for (const file of listing.stdout.split('\0').filter((name) => name && existsSync(join(CHECKOUT, name))))
    await cp(join(CHECKOUT, file), join(clone, file))

  await inClone`git init`
  await inClone`git add .`
  await inClone`git -c user.name=dev -c user.email=dev@example.com -c commit.gpgsign=false commit --message=Start`
  await inClone`npx -y pnpm@12 -s dist`
  project.provide('clone', clone)
  return () => rm(clone, { recursive: true, force: true })
}
