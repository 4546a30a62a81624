import { describeParser, listRecordings } from '@agent-sync/testkit'
import { kimiCode } from '../src/index.ts'

describeParser(kimiCode, { files: listRecordings('kimi-code').map(({ path }) => path) })
