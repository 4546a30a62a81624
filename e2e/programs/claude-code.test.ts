import { setUpClaudeCode } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

describeProgram('Claude Code', { setUp: setUpClaudeCode })
