import { describeParser, listRecordings } from '@agent-sync/testkit'
import { codex } from '../src/index.ts'

describeParser(codex, { files: listRecordings('codex', 'codex-lossy', 'codex-reverts').map(({ path }) => path) })
