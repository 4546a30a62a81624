// What any reader in Node must do: split the files into lines, and with the argument `parse`, parse each.
import { readFileSync } from 'node:fs'
import { splitLines } from '@agent-sync/contract'
import { readChunks } from '@agent-sync/follower'

const isParsing = process.argv[2] === 'parse'
let records = 0
for (const { path } of JSON.parse(readFileSync(0, 'utf8')) as { path: string }[]) {
  const splitter = splitLines(0, (line) => {
    if (line && (!isParsing || JSON.parse(line.toString()))) records++
  })
  for await (const chunk of readChunks(path)) splitter.push(chunk)
}
console.log(records)
