// The baseline R. Takes a list of files on stdin, and prints the number of records.
import { createReadStream, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

let records = 0
for (const { path } of JSON.parse(readFileSync(0, 'utf8')) as { path: string }[]) {
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    if (!line) continue
    records++
    try {
      JSON.parse(line)
    } catch {
      // Real files have torn and glued lines.
    }
  }
}
console.log(records)
