// The commands that the docs give, and what runs each.
import { type Page, PAGES } from './pages.ts'

const SHELLS = new Set(['sh', 'bash', 'shell', 'console', 'powershell', ''])
const INLINE = /`((?:agent-sync|npx|npm|pnpm|dsh) [^`]+)`/g
/** Prose also names the start of a command, as in "`dsh plugin` needs pnpm". */
const MERE_NAME = /^(npx -y pnpm@12|dsh (plugin( add)?|--dump-config)|agent-sync (hook|mcp))$/

/** The first that matches a command runs it. */
const RUNNERS = {
  /** By `.ci/run` itself, as `examples/docs.test.ts` checks. */
  ci: /^((npx -y pnpm@12|pnpm) (test|check|--dir \w+ install)\b|\.ci\/run$)/,
  /** Too long for a test, or interactive: `e2e/install/docs.test.ts` adds `--help`. */
  help: /^pnpm (stress|bench|format|changeset)\b/,
  /** By `e2e/install/docs.test.ts`, in a fresh clone and with the real DSH. */
  install: /^(npx -y pnpm@12 -s|pnpm (start|add)|npm install|dsh|mkdir|cp|tar|agent-sync connect dsh)\b|^URL=/,
  /** By `packages/cli/test/docs.test.ts`, on a sample project. */
  cli: /^agent-sync( |$)/,
}

type Runner = keyof typeof RUNNERS

function runnerOf(command: string): Runner | undefined {
  return (Object.keys(RUNNERS) as Runner[]).find((runner) => RUNNERS[runner].test(command))
}

/** Those of its prose, and then the lines of its shell blocks, without comments. */
function commandsIn({ prose, blocks }: Page): string[] {
  const inline = [...prose.matchAll(INLINE)].map(([, command]) => command!).filter((text) => !MERE_NAME.test(text))
  const lines = blocks
    .filter(({ language }) => SHELLS.has(language))
    .flatMap(({ language, code }) => (language === 'console' ? (code.match(/(?<=^\$ ).*/gm) ?? []) : code.split('\n')))
  return [...inline, ...lines].map((line) => line.replace(/(^|\s)#\s.*/, '').trim()).filter(Boolean)
}

/** Each page's commands for that runner, or for none. A page that only repeats earlier ones is left out. */
export function commandsFor(runner: Runner | undefined): { page: string; commands: string[] }[] {
  const pages = PAGES.map((page) => ({
    page: page.path,
    commands: [...new Set(commandsIn(page))].filter((command) => runnerOf(command) === runner),
  }))
  const firstWith = (command: string) => pages.find(({ commands }) => commands.includes(command))
  return pages.filter((page) => page.commands.some((command) => firstWith(command) === page))
}
