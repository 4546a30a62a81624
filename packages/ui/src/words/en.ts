import { PAGE } from './en-page.ts'
import { WORK } from './en-work.ts'

export type Words = typeof ENGLISH

export const ENGLISH = {
  ...PAGE,
  ...WORK,

  gone: {
    command: 'No connection, so this is out of date. Run "agent-sync ui" again, and the page goes on.',
    host: 'No connection, so this is out of date. The page goes on once the app answers again.',
  },
  notDone: 'Nothing was changed.',
  perhapsDone: 'No answer came, so it may or may not have been done.',
  /** By the code of a fault, whose own message follows. */
  faults: {
    'no-answer': 'No connection.',
    'store-busy': 'Another program has locked the store. Nothing can be stored or changed until it lets go.',
  } as Record<string, string>,

  health: 'Health',
  well: 'All well',
  problems: (n: number) => `${n} ${n === 1 ? 'problem' : 'problems'}`,
  /** By the code of a check, with its level or without. A check's own words are English already. */
  checks: {} as Record<string, string>,
}
