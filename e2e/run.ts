// Installs the newest DSH, then runs vitest on this folder.
// As root on Linux, the tests get a network with nothing but loopback.
import { join } from 'node:path'
import { execa } from 'execa'
import { installNewestDsh } from './support/install-dsh.ts'

await installNewestDsh()

const vitestArgs = ['run', '--config', join(import.meta.dirname, 'vitest.config.ts'), ...process.argv.slice(2)]
const options = { stdio: 'inherit', preferLocal: true, reject: false } as const
const canIsolate = process.platform === 'linux' && process.getuid?.() === 0

const { exitCode = 1, shortMessage } = canIsolate
  ? await execa('unshare', ['--net', 'sh', '-c', 'ip link set lo up && exec vitest "$@"', 'sh', ...vitestArgs], options)
  : await execa('vitest', vitestArgs, options)
if (exitCode !== 0) console.error(shortMessage)
process.exitCode = exitCode
