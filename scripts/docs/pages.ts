import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../root.ts'

export interface Page {
  /** From the repository's root, with forward slashes. */
  path: string
  /** The text outside code blocks. */
  prose: string
  blocks: { language: string; code: string }[]
}

const BLOCK = /^ *(`{3,})(\w*)\n([^]*?)^ *\1$/gm

export const PAGES = globSync(['*.md', 'docs/*.md', '{e2e,examples,packages/*}/README.md'], { cwd: ROOT })
  .map((path) => path.replaceAll('\\', '/'))
  .sort()
  .map((path): Page => {
    const text = readFileSync(join(ROOT, path), 'utf8')
    const blocks = [...text.matchAll(BLOCK)].map(([, , language, code]) => ({ language: language!, code: code! }))
    return { path, prose: text.replaceAll(BLOCK, ''), blocks }
  })
