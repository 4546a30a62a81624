import { HOUR, MINUTE, SECOND } from '../../world.ts'
import { ask, bash, powershell, write } from '../calls.ts'
import { CART, editsCart, passes, type Steps, stops } from './situation.ts'

const TRAIN = 'python train.py --lr 0.1'
const LAUNCH = `nohup ${TRAIN} > train.log 2>&1 &`

const trains: Steps = (s) => s.start(TRAIN)
const launches: Steps = (s) => s.run(LAUNCH).conclude('It is running.')
const serves: Steps = (s) => s.run('npm run dev', { background: true })
const tests: Steps = (s) => s.run('npm test', { durationMs: 40 * SECOND })

/** The peer has started the first command, and the caller starts the second. */
const beside = (theirs: string, mine = theirs) => ({ peer: ((s) => s.start(theirs)) as Steps, call: bash(mine) })
const SWEEP = 'python sweep.py --config conf/sweep.yaml'

export const INPUTS = [
  stops('inUse', "an edit of a running sweep's configuration", { ...beside(SWEEP), call: write('conf/sweep.yaml') }),
  stops('inUse', "an edit of a detached sweep's script, hours later", {
    peer: (s) => s.run(`nohup ${SWEEP} &`).conclude('Started.'),
    laterMs: 3 * HOUR,
    call: bash('sed -i s/a/b/ sweep.py'),
  }),
  passes('an edit of a file that the sweep does not name', { ...beside(SWEEP), call: write('conf/other.yaml') }),
  passes('an edit after the sweep has ended', { peer: (s) => s.run(SWEEP), call: write('sweep.py') }),
  passes('an edit after the sweep was killed by name', {
    peer: (s) => s.run(`nohup ${SWEEP} &`),
    me: (s) => s.run('pkill -f sweep.py'),
    call: write('sweep.py'),
  }),
  passes("an edit of a server's script", { ...beside('node server.js'), call: write('server.js') }),
  passes('an edit under a watcher', { ...beside('node --watch build.js'), call: write('build.js') }),
]

export const RUNNING = [
  stops('running', 'a run with its flags in another order and form', {
    ...beside('python train.py --lr 0.1 --seed 2', 'python train.py --seed 2 --lr=0.1'),
  }),
  passes('a run on another GPU', beside(`CUDA_VISIBLE_DEVICES=0 ${TRAIN}`, `CUDA_VISIBLE_DEVICES=1 ${TRAIN}`)),
  passes('a look at another machine', beside('ssh gpu1 nvidia-smi')),
  passes('a look at a cluster', beside('kubectl rollout status deploy/shop')),
  passes(
    'a run with another secret-looking value',
    beside('./backtest.py --token BTC-USDT', './backtest.py --token ETH-USDT'),
  ),
  stops('running', 'a command that a peer is running', { peer: trains, call: bash(TRAIN) }),
  stops('running', 'it under wrappers and redirects', {
    peer: trains,
    call: bash('cd . && timeout 9h uv run python3 -u ./train.py --lr 0.1 2>&1 | tee mine.log'),
  }),
  stops('running', 'it whatever was edited since', { peer: trains, me: (s) => s.edit('train.py'), call: bash(TRAIN) }),
  stops('running', 'a command for which a peer has just passed the gate', {
    after: ({ world, peer }) => ask(world, peer.caller, bash(TRAIN)),
    call: bash(TRAIN),
  }),
  stops('running', 'a second dev server', { peer: serves, laterMs: 5 * MINUTE, call: bash('npm run dev &') }),
  stops('running', 'a second install at the same time', { peer: (s) => s.start('npm ci'), call: bash('npm ci') }),
  stops('unsure', 'a second dev server after the turn that started the first', {
    peer: (s) => s.run('npm run dev', { background: true }).conclude('It is up.').prompt('Thanks').say('Welcome.'),
    call: bash('npm run dev'),
  }),
  stops('unsure', 'a command with no end after three hours', { peer: trains, laterMs: 3 * HOUR, call: bash(TRAIN) }),
  stops('unsure', 'a detached experiment 20 hours later, in a folder without git', {
    git: false,
    peer: launches,
    laterMs: 20 * HOUR,
    me: (s) => s.edit('train.py'),
    call: bash(LAUNCH),
  }),
  stops('unsure', 'an experiment in tmux', { peer: (s) => s.run(`tmux new -d -s lr '${TRAIN}'`), call: bash(TRAIN) }),
  stops('unsure', 'an experiment that `Start-Process` launched', {
    folders: () => ({ peer: 'D:\\Lab', me: 'd:/lab' }),
    peer: (s) => s.run(`powershell -Command "Start-Process python -ArgumentList 'train.py'"`),
    laterMs: HOUR,
    call: powershell('python.exe .\\train.py'),
  }),
  stops('editing', "another experiment's output to the log of one that runs", {
    peer: launches,
    laterMs: 2 * HOUR,
    call: bash('nohup python train.py --lr 0.5 > train.log &'),
  }),
  passes('a detached experiment after 49 hours', { peer: launches, laterMs: 49 * HOUR, call: bash(LAUNCH) }),
  passes('an experiment with other arguments', { peer: trains, call: bash('python train.py --lr 0.5') }),
  passes('a dev server on another port', { peer: serves, call: bash('PORT=3001 npm run dev') }),
  passes('the same command in another folder', { peer: serves, call: bash('cd admin && npm run dev') }),
  passes('the same command in another worktree', {
    folders: (world) => ({ peer: world.addWorktree('tax') }),
    peer: trains,
    call: bash(TRAIN),
  }),
  passes('a command whose turn was interrupted', { peer: (s) => s.start(TRAIN).abort(), call: bash(TRAIN) }),
  passes('a dev server whose end is recorded', {
    peer: serves,
    laterMs: 5 * MINUTE,
    after: ({ peer }) => peer.does((s) => s.finish({ exitCode: 1 })),
    call: bash('npm run dev'),
  }),
  passes('an experiment that was killed by name', {
    peer: launches,
    me: (s) => s.run('pkill -f train.py'),
    call: bash(LAUNCH),
  }),
  passes('a dev server that was killed by number', {
    peer: (s) => s.run('npm run dev &').run('curl localhost:3000').run('lsof -ti:3000 | xargs kill'),
    call: bash('npm run dev'),
  }),
  passes('a look that a peer is taking too', { peer: (s) => s.start('tail -f a.log'), call: bash('tail -f a.log') }),
  passes('a push while a peer pushes', { peer: (s) => s.start('git push'), call: bash('git status && git push') }),
]

export const REPEATS = [
  ...['python eval.py --split dev', 'pytest -k server'].map((command) =>
    stops('repeated', `\`${command}\`, which is no service`, {
      peer: (s) => s.run(command, { durationMs: MINUTE }),
      call: bash(command),
    }),
  ),
  passes('a repeat of a piped run of which nothing is known', {
    peer: (s) => s.run('npm test > /dev/null; true', { durationMs: MINUTE, output: '' }),
    call: bash('npm test'),
  }),
  stops('repeated', 'a test run that a peer has just finished', { peer: tests, call: bash('npm run test | tail') }),
  stops('repeated', 'one that failed', {
    peer: (s) => s.run('pytest', { durationMs: MINUTE, exitCode: 1, output: '2 failed' }),
    call: bash('python -m pytest'),
  }),
  stops('repeated', 'one after only prose has changed', {
    peer: tests,
    me: (s) => s.edit('README.md'),
    after: ({ world }) => world.writeFile('docs/cart.md', 'new'),
    call: bash('npm test'),
  }),
  stops('repeated', 'one that finished in the background', {
    peer: (s) => s.run('cargo build', { background: true }),
    laterMs: 50 * MINUTE,
    after: ({ peer }) => peer.does((s) => s.finish()),
    call: bash('cargo build'),
  }),
  stops('repeated', 'an install that a peer has just made', {
    peer: (s) => s.run('pnpm install', { durationMs: 30 * SECOND }),
    call: bash('pnpm i'),
  }),
  stops('repeated', 'one after a change in another worktree only', {
    peer: tests,
    after: ({ world, likePeer }) => likePeer({ cwd: world.addWorktree('tax') }).does(editsCart),
    call: bash('npm test'),
  }),
  passes('a repeat of a quick command', {
    peer: (s) => s.run('npm test', { durationMs: 9000 }),
    call: bash('npm test'),
  }),
  passes('a repeat 31 minutes later', { peer: tests, laterMs: 31 * MINUTE, call: bash('npm test') }),
  passes("a repeat after one's own edit", { peer: tests, me: editsCart, call: bash('npm test') }),
  passes("a repeat after the peer's edit", {
    peer: tests,
    after: ({ peer }) => peer.does(editsCart),
    call: bash('npm test'),
  }),
  passes("a repeat after a change in the person's editor", {
    peer: tests,
    laterMs: MINUTE,
    after: ({ world }) => world.writeFile(CART, 'saved'),
    call: bash('npm test'),
  }),
  passes('a repeat that first changes a file', { peer: tests, call: bash(`sed -i s/a/b/ ${CART} && npm test`) }),
  passes('a repeat after an install', { peer: tests, me: (s) => s.run('npm install zod'), call: bash('npm test') }),
  passes('a repeat after a formatter', { peer: tests, me: (s) => s.run('npx eslint --fix .'), call: bash('npm test') }),
  passes('a repeat after a pull', { peer: tests, me: (s) => s.run('git pull'), call: bash('npm test') }),
  passes('a run of one test file', { peer: tests, call: bash('npm test -- cart') }),
  passes('a repeat of a run that timed out', {
    peer: (s) => s.run('timeout 60 npm test', { durationMs: MINUTE, exitCode: 124 }),
    call: bash('npm test'),
  }),
  passes('a part of a chain that failed', {
    peer: (s) => s.run('npm run build && npm test', { durationMs: MINUTE, exitCode: 2 }),
    call: bash('npm test'),
  }),
  passes('a poll that was slow only by its sleep', {
    peer: (s) => s.run('sleep 60 && python progress.py', { durationMs: 61 * SECOND }),
    call: bash('python progress.py'),
  }),
  passes('a slow search', { peer: (s) => s.run('grep -r x .', { durationMs: MINUTE }), call: bash('grep -r x .') }),
]
