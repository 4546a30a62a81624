import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createWatcher } from '@agent-sync/follower'
import { expect, it, onTestFinished, vi } from 'vitest'
import { append, scratchFolder } from './scratch.ts'

async function startWatcher() {
  const [onChange, onError] = [vi.fn(), vi.fn()]
  const watcher = await createWatcher(onChange, onError)
  onTestFinished(() => watcher.close())

  /** A watch takes a moment to start, so the change is repeated until it is heard. */
  async function hears(change: () => string): Promise<void> {
    await vi.waitFor(() => {
      const name = change()
      expect(onChange.mock.calls.flat()).toContain(name)
    }, 20_000)
    expect(onError).not.toHaveBeenCalled()
  }
  return { watcher, hears, onChange }
}

function appending(folder: string, name: string) {
  return () => {
    append(join(folder, name), 'line\n')
    return name
  }
}

it('hears of a file that grows and of a new file in a folder', async () => {
  const [first, second] = [scratchFolder(), scratchFolder()]
  const { watcher, hears } = await startWatcher()
  append(join(first, 'old.jsonl'), '')
  watcher.watchOnly([join(first, 'old.jsonl'), second, join(first, 'missing.jsonl')])
  await hears(appending(first, 'old.jsonl'))
  await hears(appending(second, 'new.jsonl'))
})

it('does not watch under a Windows short name', async () => {
  const [short, plain] = [join(scratchFolder(), 'ADMINI~1'), scratchFolder()]
  mkdirSync(short)
  const { watcher, hears, onChange } = await startWatcher()
  watcher.watchOnly([short, plain])
  await hears(appending(plain, 'first.jsonl'))
  appending(short, 'short.jsonl')()
  await hears(appending(plain, 'last.jsonl'))
  expect(onChange.mock.calls.flat()).not.toContain('short.jsonl')
})

it('hears of a live file in a folder that is no longer watched', async () => {
  const folder = join(scratchFolder(), '会话 [1]')
  mkdirSync(folder)
  const { watcher, hears } = await startWatcher()
  watcher.watchOnly([folder])
  await hears(appending(folder, 'first.jsonl'))
  append(join(folder, 'resumed.jsonl'), '')
  watcher.watchOnly([])
  watcher.watchOnly([join(folder, 'resumed.jsonl')])
  await hears(appending(folder, 'resumed.jsonl'))
})
