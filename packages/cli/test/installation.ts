import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import type { Site } from '../src/connect/launcher.ts'
import { inspect, unwire, wire } from '../src/connect/programs.ts'
import { type Program, PROGRAMS } from '../src/hosts.ts'
import { createHome } from './run.ts'

export const SITE: Site = { folder: '/data/张 三', platform: 'linux', node: '/usr/bin/node' }

/** One installation with these files in its folder. The last of WorkBuddy's installations is CodeBuddy's. */
export function setUp(which: string | Program, files: Record<string, string | Buffer> = {}) {
  const { home } = createHome()
  const program = typeof which === 'string' ? PROGRAMS.find(({ participant }) => participant === which)! : which
  const place = program.host.installations({ home, env: {} }).at(-1)!
  const path = (name: string) => join(place.folder, name)
  const read = (name: string) => readFileSync(path(name), 'utf8')
  mkdirSync(place.folder, { recursive: true })
  // No test asks the Kimi Code of this machine for its version.
  const installKimi = (version: string) =>
    writeFileSync(join(home, 'kimi'), `#!/bin/sh\necho ${version}`, { mode: 0o700 })
  installKimi('2.12.0')
  vi.stubEnv('PATH', home + delimiter + process.env.PATH)
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content)
  return {
    installKimi,
    path,
    read,
    all: () => Object.fromEntries(readdirSync(place.folder).map((name) => [name, read(name)])),
    connect: (site = SITE, dryRun = false) => wire(program, place, site, { dryRun }),
    disconnect: (site = SITE, dryRun = false) => unwire(program, place, site, { dryRun }),
    problems: (site = SITE) =>
      inspect(program, place, site).findings.flatMap(({ code, level }) => (level === 'problem' ? code : [])),
  }
}
