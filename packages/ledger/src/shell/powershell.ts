import type { Dialect, Scope } from './scope.ts'

/** PowerShell and cmd are not understood, so they pass. */
export function walkPowerShell(_source: string, _dialect: Dialect, scope: Scope): void {
  scope.effects.looksOnly = false
}
