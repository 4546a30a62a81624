import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'

const APP_PARTS = ['cli', 'delegate-coder', 'dsh-plugin', 'participants', 'ui']
const LIBRARIES = readdirSync(join(import.meta.dirname, '../packages')).filter((name) => !APP_PARTS.includes(name))

it.each(LIBRARIES)("%s's README names everything that its main entry exports", (library) => {
  const read = (file: string) => readFileSync(join(import.meta.dirname, '../packages', library, file), 'utf8')
  const entry = read('src/index.ts')
  // Types count too, so the entry is read as text. A name ends an item of an export list.
  const exported = entry.match(/\w+(?=\s*[,}])/g) ?? []
  const code = read('README.md').match(/```[^]*?```|`[^`]+`/g) ?? []
  const named = new Set(code.join(' ').match(/\w+/g))

  expect(entry).not.toMatch(/^export (?!(?:type )?\{)/m)
  expect(exported).not.toEqual([])
  expect(exported.filter((name) => !named.has(name))).toEqual([])
})
