// Real text, since made-up words flatter both the word index and the redactor. It comes from a pinned
// TypeScript package: the compiler's source, the DOM's documentation, and the compiler's messages in Chinese.
import { readFileSync } from 'node:fs'
import type { Random } from './random.ts'

const sample = (name: string) => readFileSync(new URL(import.meta.resolve(`sample-text/lib/${name}`)), 'utf8')

const CODE = sample('_tsc.js')
const NAMES = [...new Set(CODE.match(/(?<=^ *function )\w+/gm))]
const SENTENCES = {
  english: sample('lib.dom.d.ts').match(/(?<=^ *\* )[A-Z].{40,300}$/gm)!,
  chinese: Object.values(JSON.parse(sample('zh-cn/diagnosticMessages.generated.json')) as Record<string, string>),
}
const FOLDERS = ['src', 'src/checker', 'src/emit', 'src/server/routes', 'packages/ui/src', 'test', 'docs']
const FILES_IN_PROJECT = 400

export type Language = keyof typeof SENTENCES
export type Writer = ReturnType<typeof createWriter>

/** Sizes are in bytes, and approximate. */
export function createWriter(random: Random, language: Language) {
  const name = () => random.pick(NAMES)
  const sentence = () => random.pick(SENTENCES[language])
  const lineNumber = () => 1 + random.below(900)

  function path(): string {
    const index = random.size(FILES_IN_PROJECT / 4) % FILES_IN_PROJECT
    return `${FOLDERS[index % FOLDERS.length]}/${NAMES[index * 11]}.ts`
  }

  function code(bytes: number): string {
    const from = CODE.indexOf('\n', random.below(CODE.length - bytes - 1000)) + 1
    const text = CODE.slice(from, from + bytes)
    return language === 'chinese' ? `// ${sentence()}\n${text}` : text
  }

  const passed = () => ` \x1b[32m✓\x1b[39m ${path()} > ${name()} ${random.below(400)}ms`
  const typeError = () =>
    `${path()}(${lineNumber()},${random.below(80)}): error TS${2000 + lineNumber()}: ${sentence()}`
  const frame = () => `    at ${name()} (${path()}:${lineNumber()}:${random.below(80)})`
  const failed = () => [` FAIL ${path()} > ${name()}`, `Error: ${sentence()}`, frame(), frame(), code(200)].join('\n')

  return {
    name,
    path,
    code,
    prose: (bytes: number) => fill(bytes, sentence),
    matches: (bytes: number) => fill(bytes, () => `${path()}:${lineNumber()}:${code(90).split('\n').at(-2) ?? ''}`),
    passingLog: (bytes: number) => fill(bytes, passed),
    failingLog: (bytes: number) => fill(bytes, random.pick([typeError, failed])),
  }
}

function fill(bytes: number, line: () => string): string {
  const lines: string[] = []
  for (let left = bytes; left > 0; left -= Buffer.byteLength(lines.at(-1)!) + 1) lines.push(line())
  return lines.join('\n')
}
