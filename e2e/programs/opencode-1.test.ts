import { setUpOpenCode } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

// `opencode run` has exited by the time its plugin hears that the turn is over.
describeProgram('OpenCode 1', { setUp: (world) => setUpOpenCode(world, { version: 1 }), holds: false })
