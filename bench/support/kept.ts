import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'

/** Has `make` fill the emptied folder, unless it has already done so from the same `source`. */
export async function makeOnce(folder: string, source: string, make: () => Promise<void>): Promise<void> {
  const stamp = `${folder}.source`
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, 'utf8') === source) return
  for (const path of [stamp, folder]) rmSync(path, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  await make()
  writeFileSync(stamp, source)
}
