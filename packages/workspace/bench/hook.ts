// What a hook does with this library: `hook before FOLDER STORE LOOK_FILE`, and the same with `after`.
import { readFileSync, writeFileSync } from 'node:fs'
import { changesSince, diffOf, look, openStore } from '../src/index.ts'

const [moment, folder, storeFolder, lookFile] = process.argv.slice(2) as [string, string, string, string]
const options = { store: openStore(storeFolder), deadline: Infinity }
if (moment === 'before') writeFileSync(lookFile, JSON.stringify(look(folder, options)))
else {
  const { changes } = changesSince(JSON.parse(readFileSync(lookFile, 'utf8')), options)
  writeFileSync(1, String(changes.filter((change) => diffOf(change, options.store)).length))
}
