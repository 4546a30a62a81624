import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { stripTypeScriptTypes } from 'node:module'
import { join } from 'node:path'
import { execa } from 'execa'
import { makeOnce } from './kept.ts'

/** The packed builds, installed as a user would. */
export interface Installation {
  cli: string
  /** A script of `workloads/`, as JavaScript that imports the installed libraries. */
  workload(name: string): string
  pluginTarball: string
}

const CHECKOUT = join(import.meta.dirname, '../..')
const WORKLOADS = join(import.meta.dirname, '../workloads')
const NOT_TIMED = ['testkit', 'delegate-coder', 'participants', 'ui']

/** Packs and installs into `folder`, unless that has been done for this source. */
export async function install(folder: string): Promise<Installation> {
  const tarball = (name: string) => join(folder, `${name}.tgz`)
  const git = async (...args: string[]) => (await execa('git', args, { cwd: CHECKOUT })).stdout
  const source = (await git('rev-parse', 'HEAD:packages')) + (await git('diff', 'HEAD', 'packages'))
  await makeOnce(folder, source, async () => {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
    const names = readdirSync(join(CHECKOUT, 'packages')).filter((name) => !NOT_TIMED.includes(name))
    for (const name of names)
      await execa('pnpm', ['pack', '--out', tarball(name)], { cwd: join(CHECKOUT, 'packages', name) })
    await execa('npm', ['install', '--no-audit', '--prefer-offline', ...names.map(tarball)], { cwd: folder })
  })
  for (const name of readdirSync(WORKLOADS)) {
    const script = stripTypeScriptTypes(readFileSync(join(WORKLOADS, name), 'utf8')).replaceAll(".ts'", ".js'")
    writeFileSync(join(folder, name.replace(/\.ts$/, '.js')), script)
  }
  return {
    cli: join(folder, 'node_modules/.bin/agent-sync'),
    workload: (name) => join(folder, `${name}.js`),
    pluginTarball: tarball('dsh-plugin'),
  }
}
