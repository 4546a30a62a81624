import type { SourceAdapter } from '@agent-sync/contract'
import { MAX_DEPTH, Survey } from './survey.ts'

/** The paths of a program's sessions in a folder or a database, and unless `shallow` in its subfolders. */
export function findFiles(adapter: SourceAdapter, folder: string, { shallow = false } = {}): string[] {
  const survey = new Survey()
  survey.addFolder(adapter, folder, undefined, shallow ? MAX_DEPTH : 0)
  survey.close()
  return survey.sources.map(({ path }) => path)
}
