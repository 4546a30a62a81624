import { describeParser, listRecordings } from '@agent-sync/testkit'
import { qwenCode } from '../src/index.ts'

describeParser(qwenCode, { files: listRecordings('qwen-code').map(({ path }) => path) })
