import { analyseCommand } from '@agent-sync/ledger'
import { describe, expect, it } from 'vitest'
import { summarise } from './summary.ts'

const effectsOf = (command: string) => summarise(analyseCommand(command, { cwd: '/p', home: '/home/u' }), '/p')

describe('a POSIX command', () => {
  it.each([
    ['ls -la && pwd', ''],
    ['git status --short; git log --oneline -5 | head', ''],
    ['git branch -a && git remote -v && git stash list && git stash show -p', ''],
    ['git clean -nd', ''],
    ['git --no-pager diff --stat a.ts', ''],
    ['git show HEAD:a.ts', ''],
    ['find . -name "*.ts" | xargs wc -l', ''],
    ['find . -name "*.ts" -exec grep -l x {} +', ''],
    ['ps aux | grep train | grep -v grep', ''],
    ['echo "a > b" >&2; ls 2>/dev/null >/dev/null 2>&1', ''],
    ['node -v; python3 --version; command -v uv; pip list', ''],
    ['sleep 30; curl -s localhost:3000/health', ''],
    ['kill -0 123', ''],
    ['docker compose logs -f web; docker-compose ps', ''],
    ['rg -l TODO a.ts', ''],
    ['n=$(cat a.ts); echo ${#n}', ''],
    ['clean() { rm -rf src; }', ''],
    ['# rm -rf src', ''],
    ['cat a.ts "b c.ts"', 'reads a.ts, b c.ts'],
    ["sed -n '1,20p' src/a.ts", 'reads src/a.ts'],
    ['nl -ba a.ts | sed -n 1,9p', 'reads a.ts'],
    ['head -n 5 a.ts; tail -20 b.ts', 'reads a.ts, b.ts'],
    ['rg -n -C 3 -g "*.ts" TODO src/a.ts', 'reads src/a.ts'],
    ['grep -e one -e two a.ts', 'reads a.ts'],
    ["awk -F, '{print $1}' a.csv", 'reads a.csv'],
    ['git diff main -- a.ts', 'reads a.ts'],
    ['for f in a.ts b.ts; do cat "$f"; done', 'reads a.ts, b.ts'],
    ['cat 文档/说明.md ~/x', 'reads 文档/说明.md, /home/u/x'],
  ])('only looks: %s', (command, expected) => {
    expect(effectsOf(command)).toBe(expected)
    expect(analyseCommand(command, { cwd: '/p' }).looksOnly).toBe(true)
  })

  it.each([
    ['echo x > a; echo y >> b; echo z &> c; : >| d', 'writes a, b, c, d'],
    ["cat > a.ts <<'EOF'\nrm -rf src > b\nEOF", 'writes a.ts'],
    ['cat a.ts > b.ts', 'writes b.ts'],
    ['echo x | sudo tee -a a b', 'writes a, b'],
    ["sed -i 's/a/b/' a.ts b.ts", 'writes a.ts, b.ts'],
    ["sed -i '' -e 's/a/b/' a.ts", 'writes a.ts'],
    ["sed -Ei.before 's/a/b/' src/*.ts", 'writes src/*.ts'],
    ["perl -0pi -e 's/a/b/' a.ts", 'writes a.ts'],
    ['cp a.ts b.ts', 'writes b.ts'],
    ['cp a dir/', 'writes dir/a'],
    ['cp src/a.ts lib', 'writes lib/a.ts'],
    ['cp -t dir a b', 'writes dir/a, dir/b'],
    ['cp ../x/.env .', 'writes .env'],
    ['cp a.ts{,.bak}', 'writes a.ts.bak'],
    ['mv old new', 'writes old, new'],
    ['rm -rf build -- -x', 'writes build, -x'],
    ['rm src/{a,b}.ts', 'writes src/a.ts, src/b.ts'],
    ['f=src/a.ts; echo x > "$f"; echo > ${f}.bak', 'writes src/a.ts, src/a.ts.bak'],
    ['files="a b"; rm $files', 'writes a, b'],
    ['(cd x && rm a); rm b', 'writes x/a, b'],
    ['cd x; cd -; pushd y; rm a; popd; rm b', 'writes y/a, b'],
    ['if [ -f a ]; then rm a; else rm b; fi', 'writes a, b'],
    ['{ echo a; echo b; } > c', 'writes c'],
    ['echo $(rm a)', 'writes a'],
    ['bash <<EOF\ncd x\nrm a\nEOF', 'writes x/a'],
    [
      "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** End Patch\nEOF",
      'writes a.ts, b.ts',
    ],
    ["cd x && apply_patch '*** Begin Patch\n*** Add File: a.ts\n+x\n*** End Patch'", 'writes x/a.ts'],
    ["cat <<'EOF' | patch -p1\n--- a/src/a.ts\n+++ b/src/a.ts\n@@\nEOF", 'writes src/a.ts'],
    ['git apply <<EOF\n--- /dev/null\n+++ b/a.ts\nEOF', 'writes a.ts | runs git apply'],
    ['git mv a.ts b.ts', 'writes a.ts, b.ts | runs git mv a.ts b.ts'],
  ])('writes: %s', (command, expected) => expect(effectsOf(command)).toBe(expected))

  it.each([
    'echo x > $OUT',
    'rm -rf "$DIR"/src $(ls)',
    'cd "$DIR" && rm a',
    'cp -r ../template/* .',
    'cp -r ../template/. .',
    'mkdir -p src && touch src/a.ts && chmod +x a',
    'find . -name "*.pyc" -delete',
    'ls | xargs rm',
    'find . -exec rm {} \\;',
    'rm "a',
    'eval "$CMD"',
  ])('changes something that cannot be named: %s', (command) => {
    expect(effectsOf(command)).toBe('')
    expect(analyseCommand(command, { cwd: '/p' }).looksOnly).toBe(false)
  })

  it.each([
    ['git reset --hard HEAD~1', ['/p']],
    ['git -C sub checkout .', ['/p/sub']],
    ['git checkout -- a.ts', ['/p/a.ts']],
    ['git checkout HEAD src', ['/p/src']],
    ['git checkout a.ts', ['/p/a.ts']],
    ['git checkout -f main', ['/p']],
    ['git restore --source HEAD~1 a.ts', ['/p/a.ts']],
    ['git restore -SW "*.ts"', ['/p/**/*.ts']],
    ['git stash', ['/p']],
    ['git stash -u -m wip', ['/p']],
    ['git stash save "my work"', ['/p']],
    ['git stash push -m wip -- a.ts', ['/p/a.ts']],
    ['git clean -fd -e keep', ['/p']],
    ['git checkout main', []],
    ['git checkout release/1.2', []],
    ['git checkout -b fix origin/main', []],
    ['git switch main', []],
    ['git restore --staged .', []],
    ['git reset HEAD~1', []],
    ['git stash pop', []],
    ['git commit -am "git reset --hard"', []],
  ])('%s discards %j', (command, discards) => {
    expect(analyseCommand(command, { cwd: '/p' })).toMatchObject({ discards, writes: [] })
  })

  it.each([
    ['npm test 2>&1 | tail -20', 'runs npm test'],
    ['cd x && make > log 2>&1', 'writes x/log | runs make in x'],
    ['make -C x all', 'runs make all in x'],
    ['timeout -k 5 60 uv run --with rich python train.py', 'runs python train.py'],
    ["/bin/bash -lc 'source .venv/bin/activate && time pytest -q'", 'runs pytest -q'],
    ['sudo -u me env A=1 nice -n 5 conda run -n ml python a.py', 'runs python a.py'],
    ['pnpm exec vitest run', 'runs vitest run'],
    ['bash run.sh fast', 'runs ./run.sh fast'],
    ['./test', 'runs ./test'],
    ['scripts/install --help; /bin/ls; node_modules/.bin/tsc --version', 'runs scripts/install --help'],
    ['for s in 1 2; do python a.py $s; done', 'runs python a.py 1, python a.py 2'],
    ['nohup python a.py > a.log 2>&1 &', 'writes a.log | runs python a.py &'],
    ['nohup python a.py', 'runs python a.py'],
    ['setsid python a.py', 'runs python a.py &'],
    ['(cd x && npm run dev &) ; sleep 1', 'runs npm run dev in x &'],
    ['nohup bash -c "make a; make b" &', 'runs make a &, make b &'],
    ["tmux new -d -s job 'cd x && python a.py'", 'runs python a.py in x &'],
    ["tmux send-keys -t job 'python a.py' Enter", 'runs python a.py &'],
    ['screen -dmS job python a.py', 'runs python a.py &'],
    ['sbatch job.sh', 'runs sbatch job.sh &'],
    ['make a & make b & wait', 'runs make a, make b'],
    ['node app.js & sleep 2; curl localhost; kill $!', 'runs node app.js, kill $!'],
    ['node app.js & pkill -f app.js', 'runs node app.js, pkill -f app.js'],
    ['kill $OLD; node app.js &', 'runs kill $OLD, node app.js &'],
    ['constructor; __proto__', 'runs constructor, __proto__'],
  ])('runs: %s', (command, expected) => expect(effectsOf(command)).toBe(expected))

  it('reads Git Bash paths under a Windows folder', () => {
    expect(analyseCommand('cd /d/work && rm a.ts "C:\\x\\b.ts" > NUL', { cwd: 'C:\\p' }).writes).toEqual([
      'D:\\work\\a.ts',
      'C:\\x\\b.ts',
    ])
  })

  it('finds the home folder from the cwd, and else leaves ~ unknown', () => {
    expect(analyseCommand('rm ~/a $HOME/b', { cwd: '/Users/u/p' }).writes).toEqual(['/Users/u/a', '/Users/u/b'])
    expect(analyseCommand('rm ~/a', { cwd: '/srv/p' }).writes).toEqual([])
  })

  it('gives each caller a result of its own', () => {
    analyseCommand('rm a', { cwd: '/p' }).writes.pop()
    expect(analyseCommand('rm a', { cwd: '/p' }).writes).toEqual(['/p/a'])
  })
})
