// The two releases of DSH that the tests run on. Each is a project in vitest.config.ts.
import { join } from 'node:path'

/** `oldest` is the one that package.json pins, and `newest` is DeepSeek's latest wheel on PyPI. */
export const dshRelease = process.env.E2E_DSH === 'newest' ? 'newest' : 'oldest'

export const NPM_PROGRAMS = join(import.meta.dirname, '../node_modules/.bin')
/** DSH's sandbox has a /tmp of its own, in which it would not find DSH. */
export const VENV = import.meta.dirname.startsWith('/tmp/')
  ? join('/var', import.meta.dirname, '../.venv')
  : join(import.meta.dirname, '../.venv')
export const VENV_PROGRAMS = join(VENV, process.platform === 'win32' ? 'Scripts' : 'bin')
