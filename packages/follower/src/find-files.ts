import type { SourceAdapter } from '@agent-sync/contract'
import { Survey } from './files.ts'

/** The paths of a program's session files in a folder, and unless `shallow` in its subfolders. */
export function findFiles(adapter: SourceAdapter, folder: string, { shallow = false } = {}): string[] {
  const survey = new Survey()
  survey.addFolder(adapter, folder, shallow ? Infinity : undefined)
  return survey.files.map(({ path }) => path)
}
