import { ENGLISH, type Words } from './en.ts'
import { CHINESE } from './zh.ts'

export { CHINESE, ENGLISH, type Words }

export function wordsFor(language: string): Words {
  return language.startsWith('zh') ? CHINESE : ENGLISH
}

export function kindName(kind: string, { kinds }: Words): string {
  return (kinds as Record<string, string>)[kind] ?? kind
}
