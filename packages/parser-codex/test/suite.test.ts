import { describeParser, listRecordings } from '@agent-sync/testkit'
import { codex } from '../src/index.ts'

describeParser(codex, { files: [...listRecordings('codex'), ...listRecordings('codex-lossy')].map(({ path }) => path) })
