import { describeParser, listRecordings } from '@agent-sync/testkit'
import { workbuddy } from '../src/index.ts'

describeParser(workbuddy, { files: listRecordings('workbuddy').map(({ path }) => path) })
