import { printable } from '@agent-sync/contract'
import { runnable } from '../terminal/command-name.ts'
import { paint } from '../terminal/output.ts'
import { type Change, isEmpty, type Report } from './report.ts'

const DONE = { added: 'Added', updated: 'Updated', removed: 'Removed', unchanged: 'Unchanged:' }
const PLANNED = { added: 'Would add', updated: 'Would update', removed: 'Would remove', unchanged: 'Unchanged:' }

export function reportsView(reports: Report[], { dryRun = false } = {}): string {
  function changeLines({ what, action, path, backup }: Change): string[] {
    const line = `  ${(dryRun ? PLANNED : DONE)[action]} ${what} ${action === 'removed' ? 'from' : 'in'} ${printable(path)}`
    return [
      action === 'unchanged' ? paint('dim', line) : line,
      ...(backup ? [paint('dim', `    backup: ${printable(backup)}`)] : []),
    ]
  }
  const sections = reports
    .filter((report) => !isEmpty({ ...report, error: undefined }))
    .map(({ label, changes, note, steps }) =>
      [
        paint('bold', label),
        ...changes.flatMap(changeLines),
        ...(note ? [`  ${note}`] : []),
        ...steps.map((step) => `  ${paint('yellow', 'Your step:')} ${printable(runnable(step))}`),
      ].join('\n'),
    )
  return sections.join('\n\n')
}
