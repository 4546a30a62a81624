import type { Input, Scope, Word } from './scope.ts'

/** One simple command, as it is handed to a `Program`. */
export interface Call {
  program: Word
  args: Word[]
  scope: Scope
  input: Input
  /** Records the whole command as a run. */
  run: () => void
  /** Follows a command that this one starts. */
  invoke: (words: readonly Word[], changes?: Partial<Scope>) => void
}

/** Records a program's effects. One that records nothing is read-only. */
export type Program = (call: Call) => void

/** The same `Program` under each name in the list. */
export function named(list: string, program: Program): Record<string, Program> {
  return Object.fromEntries(list.split(' ').map((name) => [name, program]))
}
