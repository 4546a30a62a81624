// Writes every package's tarball, and the preset folder, to `dist/`.
import { spawnSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writePresetFolder } from './preset-folder.ts'
import { ROOT } from './root.ts'

const dist = join(ROOT, 'dist')

rmSync(dist, { recursive: true, force: true })
const pack =
  'pnpm --filter "./packages/*" --filter "!@agent-sync/participants" --filter "!@agent-sync/ui" pack --pack-destination dist'
const { status, stdout } = spawnSync(pack, { cwd: ROOT, shell: true, stdio: ['ignore', 'pipe', 'inherit'] })
if (status !== 0) {
  process.stderr.write(stdout)
  process.exit(1)
}
writePresetFolder(join(ROOT, 'packages/delegate-coder'), join(dist, 'dual-ai'))
for (const name of readdirSync(dist)) console.log(join('dist', name))
