import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describeParser } from '@agent-sync/testkit'
import { opencode } from '../src/index.ts'
import { RECORDINGS, scratch, sessionsOf } from './read.ts'

const files = RECORDINGS.map(({ name }) => basename(name)).flatMap((name) =>
  sessionsOf([name]).map(({ text }, index) => {
    const path = join(scratch, `${name}-${index + 1}.jsonl`)
    writeFileSync(path, text)
    return path
  }),
)

describeParser(opencode, { files })
