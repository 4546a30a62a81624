import { dirname, relative, resolve } from 'node:path'

/** How the person starts this command: under `pnpm start`, neither it nor pnpm need be on the PATH. */
export function commandName(): string {
  const script = process.argv[1] ?? ''
  if (!script.endsWith('from-source.ts')) return 'agent-sync'
  const root = resolve(dirname(script), '../../..')
  const folder = /^[\w/.-]+$/.test(root) ? root : `'${root}'`
  return `npx -y pnpm@12 -s ${relative(root, process.cwd()) ? `-C ${folder} ` : ''}start`
}

/** Makes each `"agent-sync …"` that one of our messages suggests a command that works here. */
export function runnable(message: string): string {
  return message.replaceAll('"agent-sync ', () => `"${commandName()} `)
}
