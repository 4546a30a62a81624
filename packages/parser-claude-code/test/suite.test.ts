import { describeParser, listRecordings } from '@agent-sync/testkit'
import { claudeCode } from '../src/index.ts'

describeParser(claudeCode, { files: listRecordings('claude-code').map(({ path }) => path) })
