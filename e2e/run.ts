// Installs the newest DSH, then runs vitest on this folder.
// As root on Linux, the tests get a network with nothing but loopback.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { VENV, VENV_PROGRAMS } from './support/dsh-release.ts'

// DeepSeek publishes DSH whole as a wheel, so far only as pre-releases.
const pip = join(VENV_PROGRAMS, 'pip')
const install = execa({ stdio: 'inherit', env: { PIP_DISABLE_PIP_VERSION_CHECK: '1' } })
if (!existsSync(pip)) await install`python3 -m venv ${VENV}`
await install`${pip} install --quiet --upgrade --pre --only-binary :all: deepseek-harness-runtime-bin`

const vitestArgs = ['run', '--config', join(import.meta.dirname, 'vitest.config.ts'), ...process.argv.slice(2)]
const options = { stdio: 'inherit', preferLocal: true, reject: false } as const
const canIsolate = process.platform === 'linux' && process.getuid?.() === 0

const { exitCode = 1, shortMessage } = canIsolate
  ? await execa('unshare', ['--net', 'sh', '-c', 'ip link set lo up && exec vitest "$@"', 'sh', ...vitestArgs], options)
  : await execa('vitest', vitestArgs, options)
if (exitCode !== 0) console.error(shortMessage)
process.exitCode = exitCode
