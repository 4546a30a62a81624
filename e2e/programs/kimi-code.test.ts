import { setUpKimiCode } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

// `kimi -p` ends without waiting for the hook of a turn's end.
describeProgram('Kimi Code', { setUp: setUpKimiCode, holds: false })
