import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { createChangeReader, footprintOf, isRunning } from '@agent-sync/ledger'
import { describe, expect, it } from 'vitest'
import { claimed, edit, HOUR, judge, MINUTE, NOW, ran, read, SECOND, started, turnEnd } from './events.ts'

it('takes a glob on a network share for the files there', () => {
  const cwd = String.raw`\\nas\share\shop`
  expect(judge(started(0, 'rm src/cart.ts', { cwd }), [claimed('src/*.ts', { cwd })])).toEqual([
    String.raw`claimed \\nas\share\shop\src\cart.ts`,
  ])
})

it("takes Git Bash's spelling of an argument for the same command", () => {
  const cwd = String.raw`C:\shop`
  const peer = started(MINUTE, String.raw`python D:\lab\train.py`, { cwd, shell: 'powershell' })
  expect(judge(started(0, 'python /d/lab/train.py', { cwd }), [peer])).toEqual([expect.stringMatching(/^running/)])
})

describe('a write', () => {
  it("conflicts with a peer's edit until the window has passed", () => {
    expect(judge('rm a.ts', [edit(30 * MINUTE - 1, 'a.ts')])).toEqual(['edited /p/a.ts'])
    expect(judge('rm a.ts', [edit(30 * MINUTE, 'a.ts')])).toEqual([])
  })

  it.each([
    [{ status: 'running' }, ['editing /p/a.ts']],
    [{ status: 'failed' }, []],
    [{ status: 'failed', partial: true }, ['edited /p/a.ts']],
    [{ status: 'denied' }, []],
  ])('after an edit that is %j gives %j', (outcome, expected) => {
    expect(judge('rm a.ts', [edit(SECOND, 'a.ts', outcome)])).toEqual(expected)
  })

  it('passes after a later read, unless the check is thorough', () => {
    const peers = [edit(2 * MINUTE, 'a.ts')]
    expect(judge('rm a.ts', peers, { own: [read(3 * MINUTE, 'a.ts')] })).toHaveLength(1)
    expect(judge('rm a.ts', peers, { own: [read(MINUTE, 'a.ts')] })).toEqual([])
    expect(judge('rm a.ts', peers, { own: [read(MINUTE, 'a.ts')], thorough: true })).toHaveLength(1)
  })

  it('is not excused by a read in the same command, which the agent has not seen yet', () => {
    const intent = started(0, 'cat a.ts; rm a.ts')
    expect(judge(intent, [edit(MINUTE, 'a.ts')], { own: [intent] })).toHaveLength(1)
  })

  it('compares real paths', () => {
    const disk = { realPath: (path: string) => path.replace('/link/', '/p/') }
    expect(judge('rm /link/a.ts', [edit(MINUTE, 'a.ts')], { disk })).toHaveLength(1)
  })
})

describe('a claim', () => {
  it.each([
    ['src', 'src/ui/a.ts', true],
    ['src', 'src2/a.ts', false],
    ['src/*.ts', 'src/a.ts', true],
    ['src/*.ts', 'src/ui/a.ts', false],
    ['**/*.{css,ts}', 'src/ui/a.ts', true],
    ['app/[id]', 'app/[id]/page.tsx', true],
    ['app/[id]', 'app/i/page.tsx', false],
    ['*/[...slug]*', 'app/[...slug].tsx', true],
    ['*/[...slug]*', 'app/s.tsx', false],
    ['app/[id]/*.tsx', 'app/[id]/page.tsx', true],
    ['*/[[...all]]/(shop)*', 'app/[[...all]]/(shop).tsx', true],
    ['caf\u00e9/a.ts', 'cafe\u0301/a.ts', true],
    ['*/cafe\u0301*', 'src/caf\u00e9.ts', true],
    ['src/*.ts', 'src/*.css', false],
    ['src/*.ts', 'src/**', true],
  ])('on %s against one on %s: %s', (held, wanted, expected) => {
    expect(judge(claimed(wanted), [claimed(held)]).length > 0).toBe(expected)
  })

  it('binds nobody once it has expired or ended', () => {
    expect(judge('rm a', [claimed('a', { expiresAt: NOW }), claimed('a', { endedAt: NOW - 1 })])).toEqual([])
  })

  it('is not kept out by an edit', () => {
    expect(judge(claimed('a.ts'), [edit(MINUTE, 'a.ts')])).toEqual([])
  })
})

describe('a command', () => {
  const signature = (command: string) => footprintOf(started(0, command)).runs

  it.each([
    ['npm test', 'cd /p && CI=1 timeout 60 npm run test > log 2>&1', true],
    ['python a.py', 'uv run .venv/bin/python3 -u /p/a.py', true],
    ['./run.sh', 'bash run.sh', true],
    ['make -C lib', 'cd lib; make', true],
    ['python a.py', 'SEED=2 python a.py', false],
    ['python - <<< "print(1)"', 'python - <<< "print(2)"', false],
    ['make', 'cd lib; make', false],
    ['python a.py --lr 0.1 --wd -1 --fast', 'python a.py --fast --wd=-1 --lr=0.1', true],
    ['python a.py --seeds 1 2 --lr 3', 'python a.py --lr 3 --seeds 1 2', true],
    ['python a.py lr=1 model=big', 'python a.py model=big lr=1', true],
    ['pytest -q tests', 'pytest tests -q', true],
    ['python a.py --lr 0.1 --wd 0.2', 'python a.py --lr 0.2 --wd 0.1', false],
    ['python a.py --lr 1 --lr 2', 'python a.py --lr 2 --lr 1', false],
    ['python a.py in out', 'python a.py out in', false],
    ['CUDA_VISIBLE_DEVICES=0 python a.py', 'CUDA_VISIBLE_DEVICES=1 python a.py', false],
  ])('`%s` is the same as `%s`: %s', (a, b, expected) => {
    expect(signature(a)).toHaveLength(1)
    expect(signature(a)[0] === signature(b)[0]).toBe(expected)
  })

  it.each(['python a.py --token [redacted]', 'DB_PASSWORD=x7Kq92mPz4Lw python a.py'])(
    '`%s` is never the same as another, but to a claim',
    (command) => {
      expect(judge(command, [started(MINUTE, command), ran(MINUTE, command, MINUTE)])).toEqual([])
      expect(judge(command, [claimed('', { paths: [], command })])).toHaveLength(1)
    },
  )

  it.each([
    ['python eval.py --split dev', false],
    ['python eval.py dev', false],
    ['pytest -k server', false],
    ['go test ./server', false],
    ['vitest --watch=false', false],
    ['npm run dev', true],
    ['pnpm --filter web dev:ssl', true],
    ['python manage.py runserver', true],
    ['node src/server.js', true],
    ['uvicorn app:main', true],
    ['docker compose -f a.yml up', true],
    ['npm run test:watch', true],
    ['tsc -w', true],
  ])('`%s` is a service, with no result to reuse: %s', (command, isService) => {
    expect(judge(command, [ran(MINUTE, command, MINUTE)])).toHaveLength(isService ? 0 : 1)
  })

  it.each([
    ['ssh gpu1 nvidia-smi', true],
    ['ssh -p 22 gpu1 "cd x && tail -f log | grep loss"', true],
    ['kubectl rollout status deploy/web', true],
    ['kubectl -n prod logs -f web', true],
    ['gh run watch 7', true],
    ['ssh gpu1 python train.py', false],
    ['ssh gpu1 "ls > list"', false],
    ['kubectl rollout restart deploy/web', false],
  ])('`%s` only observes, so two may run: %s', (command, observes) => {
    expect(judge(command, [started(MINUTE, command)])).toHaveLength(observes ? 0 : 1)
  })

  it('repeats only the newest run, and only one of ten seconds or more', () => {
    expect(judge('make', [ran(5 * MINUTE, 'make', MINUTE), ran(MINUTE, 'make', 10 * SECOND)])).toEqual([
      'repeated make',
    ])
    expect(judge('make', [ran(5 * MINUTE, 'make', MINUTE), ran(MINUTE, 'make', 9 * SECOND)])).toEqual([])
  })

  it('is no repeat once code has changed, whoever tells of it', () => {
    const peers = [ran(5 * MINUTE, 'make', MINUTE)]
    expect(judge('make', peers, { others: [edit(MINUTE, 'a.c')] })).toEqual([])
    expect(judge('make', peers, { others: [edit(MINUTE, 'requirements.txt')] })).toEqual([])
    expect(judge('make', peers, { disk: { savedSince: () => ['/p/a.c'] } })).toEqual([])
    expect(judge('make', peers, { disk: { savedSince: () => ['/p/NOTES.md', '/p/make.log'] } })).toHaveLength(1)
  })

  it('is neither running nor a result when it ended in the background without an exit code', () => {
    expect(judge('make', [ran(MINUTE, 'make', MINUTE, { background: true, exitCode: undefined })])).toEqual([])
  })

  it.each<[string, string, Envelope, Envelope[]]>([
    ['yes', 'an open call', started(MINUTE, 'make'), []],
    ['unsure', 'one that has been open for an hour', started(HOUR, 'make'), []],
    ['no', 'one that has been open for 48 hours', started(48 * HOUR, 'make'), []],
    ['no', 'one whose turn has ended', started(MINUTE, 'make'), [turnEnd(SECOND)]],
    [
      'unsure',
      'one in the background after its turn',
      started(MINUTE, 'make', { background: true }),
      [turnEnd(SECOND)],
    ],
    ['unsure', 'a detached launch', ran(20 * HOUR, 'nohup make &'), [turnEnd(SECOND)]],
    ['no', 'one that was killed by name', ran(HOUR, 'nohup make all &'), [ran(SECOND, 'pkill make')]],
    ['unsure', 'an experiment after some process was killed', ran(HOUR, 'python a.py &'), [ran(SECOND, 'kill 42')]],
    ['no', 'a server after some process was killed', ran(HOUR, 'npm start &'), [ran(SECOND, 'kill 42')]],
  ])('isRunning says %s of %s', (expected, _, command, later) => {
    expect(isRunning(command as EnvelopeOf<'command'>, later, NOW)).toBe(expected)
  })
})

describe('a discard', () => {
  it.each([
    ['git reset --hard', ['modified']],
    ['git checkout -- "*.ts"', ['modified']],
    ['git stash -u', ['modified', 'untracked']],
    ['git stash --all', ['modified', 'untracked', 'ignored']],
    ['git clean -fd', ['untracked']],
    ['git clean -fdX', ['ignored']],
  ])('`%s` hits files that are %j', (command, expected) => {
    const hit = (['committed', 'modified', 'untracked', 'ignored'] as const).filter(
      (state) => judge(command, [edit(MINUTE, 'src/a.ts')], { disk: { gitState: () => state } }).length > 0,
    )
    expect(hit).toEqual(expected)
  })

  it('hits every edit where git does not answer', () => {
    expect(judge('git clean -fd', [edit(MINUTE, 'a.ts')])).toEqual(['discarded /p/a.ts'])
  })
})

it('lists claims first, and then the newest evidence', () => {
  const peers = [edit(2 * MINUTE, 'a'), edit(MINUTE, 'b'), claimed('c')]
  expect(judge('rm a b c', peers)).toEqual(['claimed /p/c', 'edited /p/b', 'edited /p/a'])
})

it('tells which files a call changed, and when the caller last saw each', () => {
  const changesBy = createChangeReader([
    read(3 * MINUTE, 'src/a.ts'),
    read(2 * MINUTE, 'src/a.ts'),
    read(MINUTE, 'b.ts'),
  ])
  expect(changesBy(ran(0, 'rm -r src c.ts > rm.log'))).toEqual([
    { path: '/p/src/a.ts', changedAt: NOW, seenAt: NOW - 2 * MINUTE },
    { path: '/p/c.ts', changedAt: NOW },
  ])
})
