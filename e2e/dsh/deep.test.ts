import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, setUpDsh } from '../support/index.ts'
import { installPlugin } from './rig.ts'

const FILES = { 'tune.sh': 'seq 900\necho "walrus $((40 + 5))"\nseq 900\n', 'notes.md': 'walrus in a file\n' }

it("deep-reads another chat's output, edit and reasoning, but no file that it printed", async () => {
  const world = await createWorld({ files: FILES })
  await installPlugin(world, 'headless')
  const dsh = await setUpDsh(world)
  await dsh.run('Tune the window', [
    dsh.shell('sh tune.sh'),
    dsh.shell('cat notes.md'),
    call('grep', { pattern: 'wal.us' }),
    call('write', { file_path: 'window.py', content: 'NAME = "walrus"\nWINDOW = 45\n' }),
    { ...say('Done.'), reasoning: 'The walrus decides it.' },
  ])

  const { toolResults } = await dsh.run('What did it find?', [
    call('agent_chat', { query: 'walrus', deep: true, fileTarget: 'dsh' }),
    say('Done.'),
  ])
  expect(toolResults[0]).toMatch(/The walrus decides it[^]*NAME = "walrus"\nWINDOW = 45[^]*walrus 45/)
  expect(toolResults[0]).not.toContain('in a file')
})
