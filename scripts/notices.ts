import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Options } from 'tsup'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/
const NOTICE_FILE = /^(?:licen[cs]e|notice|copying)/i
const HEADING = 'The code in this folder includes these packages, under their own licences.'

/**
 * A build plugin that writes the licence of each bundled package to `THIRD-PARTY-NOTICES.txt`, beside the bundles.
 * Builds that write to one folder share one plugin.
 */
export function thirdPartyNotices(): NonNullable<Options['esbuildPlugins']>[number] {
  const notices = new Set<string>()
  return {
    name: 'third-party-notices',
    setup(build) {
      build.initialOptions.metafile = true
      build.onEnd(({ metafile }) => {
        for (const input of Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs))) {
          const folder = PACKAGE_FOLDER.exec(input)?.[0]
          // Of tsup, a bundle holds only the lines that it generates.
          if (folder && !folder.endsWith('/tsup')) notices.add(noticeOf(resolve(folder)))
        }
        const outDir = build.initialOptions.outdir!
        mkdirSync(outDir, { recursive: true })
        writeFileSync(
          join(outDir, 'THIRD-PARTY-NOTICES.txt'),
          `${[HEADING, ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n`)}\n`,
        )
      })
    },
  }
}

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8').trim()
  const { name, version } = JSON.parse(read('package.json')) as { name: string; version: string }
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file))
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`)
  return [`${name} ${version}`, ...files.map(read)].join('\n\n')
}
