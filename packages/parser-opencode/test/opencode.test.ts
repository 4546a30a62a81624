import { describe, expect, it } from 'vitest'
import { describeCall, opencode } from '../src/index.ts'
import { detailsOf, only, read, textOf, VERSIONS } from './read.ts'

const promptsIn = async (...texts: string[]) => only('prompt', await read(...texts)).map(({ text }) => text)

describe.each(VERSIONS)('OpenCode %s', (version) => {
  it('gives nothing of what we told it, also to a deep read', async () => {
    const text = textOf(`${version}-hooks`)
    expect(text).toContain('PEERNEWS')
    expect(JSON.stringify([await read(text), await detailsOf(text)])).not.toContain('PEERNEWS')
  })

  it('takes a stopped call for one that never ran', async () => {
    const envelopes = await read(textOf(`${version}-hooks`))
    expect(only('edit', envelopes)).toMatchObject([{ status: 'denied' }])
    expect(only('command', envelopes).map(({ status }) => status)).toEqual(['done', 'denied'])
  })

  it('keeps calls apart that the model gave one id', async () => {
    const commandsIn = async (text: string) =>
      only('command', await read(text, text)).map(({ command, exitCode }) => ({ command, exitCode }))
    const text = textOf(`${version}-tools`)
    expect(await commandsIn(text.replace(/call_\w{32}/g, 'bash:0'))).toEqual(await commandsIn(text))
  })

  it('tells how each turn ended', async () => {
    const turns = only('turn', await read(textOf(`${version}-faults`))).filter(({ phase }) => phase !== 'started')
    expect(turns).toMatchObject([{ phase: 'completed' }, { phase: 'failed', text: 'The quota is used up' }])
  })

  it('takes an answer that reached the output limit for no conclusion', async () => {
    const text = textOf(`${version}-tools`, (sql) => sql.replaceAll('"finish":"stop"', '"finish":"length"'))
    const envelopes = await read(text.replaceAll('"outcome":"succeeded"', '"outcome":"failed"'))
    expect(only('turn', envelopes).at(-1)).toMatchObject({ phase: 'failed' })
    expect(only('answer', envelopes).filter(({ final }) => final)).toEqual([])
  })

  it('reads a session from Windows, where its folder is stored with forward slashes', async () => {
    const envelopes = await read(textOf(`${version}-tools`, (sql) => sql.replaceAll('/home/dev', 'C:/Users/张三')))
    const done = only('edit', envelopes).filter(({ status }) => status === 'done')
    expect(done.flatMap(({ paths }) => paths)).toContain('C:\\Users\\张三\\blog\\说明.md')
  })
})

it('leaves out the files that version 2 attaches to a prompt', async () => {
  const files = String.raw`\n\n<file name=\".env\">\nHOST=db\n</file>\n\n<file name=\"a.qrc\">\n</file>\nmore\n</file>`
  const text = textOf('2.2.5-tools', (sql) => sql.replaceAll('then write 说明.md.', `then write 说明.md.${files}`))
  expect(text).toContain('HOST=db')
  expect((await promptsIn(text))[0]).toBe('Rename the blog, then write 说明.md.')
})

describe('prompts of version 1', () => {
  const text = textOf('1.14.48-numbered')
  const PROMPTS = ['First prompt', 'Second prompt', 'Third prompt', '/audit']

  it('has a prompt once that was written again after an overflow', async () => {
    expect(text.match(/Second prompt/g)).toHaveLength(2)
    expect(await promptsIn(text)).toEqual(PROMPTS)
  })

  it('has a prompt twice that the person repeats after another compaction', async () => {
    expect(
      await promptsIn(textOf('1.14.48-numbered', (sql) => sql.replace('"overflow":true', '"overflow":false'))),
    ).toHaveLength(PROMPTS.length + 1)
  })
})

describe('describeCall', () => {
  const windows = 'C:\\Users\\dev\\blog'

  it.each([
    [windows, 'Set-Content src\\a.ts x', 'powershell'],
    [windows, "cat > a.ts <<'EOF'\nx\nEOF", undefined],
    [windows, 'rm /c/Users/dev/blog/a.ts', undefined],
    [windows, 'cmd /c dir', 'powershell'],
    ['/blog', 'ls', undefined],
  ])('in %s takes the shell of %j for %s', (cwd, command, shell) => {
    expect(describeCall({ name: 'bash', input: { command }, cwd })).toMatchObject({ shell })
  })

  it('expands `~` as version 2 does, and not for version 1', () => {
    const edit = (input: Record<string, string>) => describeCall({ name: 'write', input, cwd: '/home/dev/blog' })
    expect(edit({ path: '~/blog/a.md' })).toMatchObject({ paths: ['/home/dev/blog/a.md'] })
    expect(edit({ filePath: '~/a.md' })).toMatchObject({ paths: ['/home/dev/blog/~/a.md'] })
  })
})

it('looks in the data folder, and where the variables point', () => {
  const rootsWith = (env: Record<string, string>) => opencode.roots({ home: '/home/dev', env })
  expect(rootsWith({ OPENCODE_DB: ':memory:' })).toEqual(['/home/dev/.local/share/opencode'])
  expect(rootsWith({ XDG_DATA_HOME: '/data', OPENCODE_DB: 'my.db' })).toEqual([
    '/data/opencode',
    '/data/opencode/my.db',
  ])
})
