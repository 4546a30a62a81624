import { setUpPi } from '../support/index.ts'
import { describeProgram } from './scenario.ts'

describeProgram('pi', { setUp: setUpPi })
