import { setUpOpenCode } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

describeProgram('OpenCode 2', { setUp: (world) => setUpOpenCode(world, { version: 2 }) })
