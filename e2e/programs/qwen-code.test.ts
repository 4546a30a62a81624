import { setUpQwenCode } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

describeProgram('Qwen Code', { setUp: setUpQwenCode })
