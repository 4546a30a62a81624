// Programs whose sessions lie deeper than one file in a project's folder.
import { cpSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catchUpLive, memoryStore } from '@agent-sync/follower'
import { ADAPTERS } from '@agent-sync/participants'
import { listRecordings } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { createHome } from './run.ts'

const recording = (folder: string, ending: string) => listRecordings(folder).find(({ name }) => name.endsWith(ending))!

function copyKimi(home: string, scenario: string) {
  const { path, truth } = recording(`kimi-code/2.12.0-${scenario}`, 'main/wire')
  const folder = join(home, '.kimi-code/sessions/wd_blog', truth!.sessionId)
  cpSync(join(path, '../../..'), folder, { recursive: true })
  return { path: join(folder, 'agents/main/wire.jsonl'), sidecar: join(folder, 'state.json'), truth: truth! }
}

function copyQwen(home: string) {
  const { path, truth } = recording('qwen-code', '0.35.1-hooks')
  const project = join(home, '.qwen/projects/-home-dev-blog')
  const copy = join(project, 'chats', `${truth!.sessionId}.jsonl`)
  cpSync(path, copy)
  cpSync(recording('qwen-code', 'subagent').path, join(project, 'subagents', truth!.sessionId, 'agent-a.jsonl'))
  return { path: copy, truth: truth! }
}

async function promptsAfter(home: string, meanwhile?: () => void): Promise<string[]> {
  const prompts: string[] = []
  const store = memoryStore((all) => prompts.push(...all.flatMap((each) => (each.kind === 'prompt' ? each.text : []))))
  const catchUp = catchUpLive({ adapters: ADAPTERS, machine: { home, env: {} }, store })
  if (meanwhile) setImmediate(meanwhile)
  await catchUp
  return prompts
}

it.for([
  ['qwen-code', copyQwen],
  ['kimi-code', (home: string) => copyKimi(home, 'hooks')],
] as const)("briefs a file of %s, which is off, with its sub-agent's work", async ([participant, copy]) => {
  const cli = createHome()
  const { path, truth } = copy(cli.home)
  expect(await cli.json(['handoff', path])).toMatchObject([{ participant, sessionId: truth.sessionId }])
  expect((await cli.run(['handoff', path])).stdout).toContain('count.md')
})

it("finds a new chat of Qwen Code's in an old project", async () => {
  const { home } = createHome()
  utimesSync(dirname(dirname(copyQwen(home).path)), 1, 1)
  expect(await promptsAfter(home)).toContain('Ask a helper to count.')
})

it("waits for the file that tells a fork of Kimi Code's from new work", async () => {
  const { home } = createHome()
  const { path, sidecar } = copyKimi(home, 'branch')
  const content = readFileSync(sidecar)
  rmSync(sidecar)
  utimesSync(path, Date.now() / 1000 + 1, Date.now() / 1000 + 1)
  expect(await promptsAfter(home, () => writeFileSync(sidecar, content))).toEqual(['In the branch.'])
})

it("lists Kimi Code's sessions by short ids that lead back to them, and satisfies doctor", async () => {
  const cli = createHome()
  const sessions = ['terminal', 'branch', 'hooks'].map((scenario) => copyKimi(cli.home, scenario).truth)
  mkdirSync(join(cli.home, '.dsh/agent-sync'), { recursive: true })
  writeFileSync(join(cli.home, '.dsh/agent-sync/config.json'), '{ "participants": ["kimi-code"] }')

  const { stdout } = await cli.run(['sessions', '--all'])
  for (const truth of sessions) expect(stdout).toMatch(new RegExp(`${truth.sessionId.slice(0, 16)}\\s`))
  expect(await cli.json(['handoff', sessions[1]!.sessionId.slice(8, 16)])).toMatchObject([sessions[1]!])
  expect((await cli.run(['doctor', '--json'], { env: { PATH: '' } })).stdout).not.toContain('silent-session')
})
