// Writes every package's tarball, and the preset folder, to `dist/`.
import { execSync } from 'node:child_process'
import { cpSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'

const root = join(import.meta.dirname, '..')
const dist = join(root, 'dist')

rmSync(dist, { recursive: true, force: true })
execSync('pnpm --filter "./packages/*" --filter "!@agent-sync/participants" pack --pack-destination dist', {
  cwd: root,
  stdio: ['ignore', 'pipe', 'inherit'],
})
cpSync(join(root, 'packages/delegate-coder/dist/preset'), join(dist, 'dual-ai'), { recursive: true })
for (const name of readdirSync(dist)) console.log(join('dist', name))
