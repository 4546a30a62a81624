// A session with a scripted lead and coder in place of DSH. Files, git and bash are real.
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { delegate } from '../src/delegate.ts'
import type { Lead } from '../src/host/index.ts'
import type { Bounded, Change } from '../src/outcome.ts'
import { resultText } from '../src/result-text.ts'
import { withDefaults } from '../src/settings.ts'
import { openStore } from '../src/store.ts'
import { undoDelegation } from '../src/undo.ts'
import { createWorkspace } from './workspace.ts'

/** Each resolves to the reason why it was refused, if it was. */
export interface Coder {
  tool: (name: string, args: Record<string, unknown>, effect?: () => void) => Promise<string | undefined>
  write: (path: string, text: string) => Promise<string | undefined>
  shell: (command: string) => Promise<string | undefined>
}

export const names = (files?: Bounded<Change>) => files?.items.map(({ path, kind }) => `${kind} ${path}`)

export function createSession(files: Record<string, string>, { git: hasGit = true } = {}) {
  const workspace = createWorkspace(files)
  const cwd = workspace.at('.')
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], { cwd, encoding: 'utf8' })
  const commit = () => git('add', '.') + git('commit', '-qm', 'Save')
  const bash = (command: string) => spawnSync('bash', ['-c', command], { cwd, encoding: 'utf8' })
  if (hasGit) {
    git('init', '-q')
    commit()
  }
  const store = openStore(workspace.at('../home/delegate-coder'))

  const leadOf = (script: (coder: Coder) => Promise<unknown>): Lead => ({
    sessionId: cwd,
    callId: 'call',
    signal: new AbortController().signal,
    isSubagent: false,
    inPlanMode: false,
    isReadOnly: false,
    sandboxed: true,
    folder: cwd,
    delegationIds: [],
    realPath: workspace.realPath,
    successfulCalls: () => [],
    async runCommand({ command }) {
      const { status, stdout, stderr } = bash(command)
      return { kind: 'exited', exitCode: status ?? 1, output: stdout + stderr, sandboxDenied: false }
    },
    async runCoder({ hooks }) {
      const tool: Coder['tool'] = async (name, args, effect) => {
        const refusal = await hooks.beforeTool({ id: '1', name, args })
        if (!refusal) effect?.()
        hooks.afterTool({ id: '1', name, args }, false)
        return refusal
      }
      await script({
        tool,
        write: (path, text) => tool('write', { file_path: path }, () => workspace.write(path, text)),
        shell: (command) => tool('bash', { command }, () => bash(command)),
      })
      const message = 'STATUS: DONE'
      await hooks.beforeStop(message)
      return { sessionId: 'coder', ending: { kind: 'completed' }, message, tokens: { input: 0, cached: 0, output: 0 } }
    },
  })

  return {
    ...workspace,
    store,
    git,
    commit,
    read: (path: string) => readFileSync(workspace.at(path), 'utf8'),
    delegate: async (brief: object, script: (coder: Coder) => Promise<unknown>) => {
      const models = { list: async () => [], outputLimit: async () => undefined }
      const settings = withDefaults({ shellTool: 'bash', maxRepairs: 0 })
      const args = { task: 'Work', scope: ['src'], acceptance: 'true', ...brief }
      const outcome = await delegate(args, leadOf(script), { models, settings, store })
      return { ...outcome, ...outcome.work, text: resultText(outcome) }
    },
    undo: (args: unknown = {}, modes: Partial<Lead> = {}) =>
      undoDelegation(args, { ...leadOf(async () => {}), ...modes }, store),
  }
}
