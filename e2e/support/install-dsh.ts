import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { VENV, VENV_PROGRAMS } from './dsh-release.ts'

/** DeepSeek publishes DSH whole as a wheel, so far only as pre-releases. */
export async function installNewestDsh(): Promise<void> {
  const pip = join(VENV_PROGRAMS, 'pip')
  const install = execa({ stdio: 'inherit', env: { PIP_DISABLE_PIP_VERSION_CHECK: '1' } })
  if (!existsSync(pip)) await install`python3 -m venv ${VENV}`
  await install`${pip} install --quiet --upgrade --pre --only-binary :all: deepseek-harness-runtime-bin`
}
