import type { Input, Scope, Word } from './scope.ts'

/** One simple command, as the model of its program sees it. */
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

/** Records a program's effects. One that records nothing only looks. */
export type Program = (call: Call) => void

/** One model under several names. */
export function alike(list: string, program: Program): Record<string, Program> {
  return Object.fromEntries(list.split(' ').map((name) => [name, program]))
}
