import { CHINESE } from './words-zh.ts'
import { ENGLISH, type Words } from './words-en.ts'

export type { Words }

export function wordsFor(language: string): Words {
  return language.startsWith('zh') ? CHINESE : ENGLISH
}

export function kindName(kind: string, { kinds }: Words): string {
  return (kinds as Record<string, string>)[kind] ?? kind
}
