import { describeParser, listRecordings } from '@agent-sync/testkit'
import { pi } from '../src/index.ts'

describeParser(pi, { files: listRecordings('pi').map(({ path }) => path) })
