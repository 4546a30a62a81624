// New tests are fine, also in a file that has others. But added lines alone can switch a test off.

const STARTS_TEST =
  /^((test|it|describe)(\.each)?[(`]|(async )?def test|class Test|func Test|@Test\b|@pytest\.mark\.parametrize)/
/** Blank lines, line comments, and imports that bind a name. */
const HARMLESS = /^($|\/\/|#(?![[!])|import .* from |from \S+ import )/
const CLOSES = /^[\s)\]};,]+$/
const SWITCHES_OFF = /\.(only|skip)\b|\b(process|sys|os)\._?exit\b/i

/** Whether a unified patch removes nothing, and each run of added lines is whole tests that stand beside the old ones. */
export function onlyAddsTests(patch: string | undefined, before = ''): boolean {
  const lines = patch?.split(/\r?\n/).slice(2) ?? []
  if (lines.length === 0 || lines.some((line) => line.startsWith('-'))) return false
  const runs = lines.map((line) => (line.startsWith('+') ? line.slice(1) : '\0')).join('\n')
  const old = new Set(before.split('\n').map((line) => line.trim()))
  return runs.split('\0').every((run) => areTests(run.split('\n'), old))
}

function areTests(lines: string[], old: ReadonlySet<string>): boolean {
  const code = lines.filter((line) => !HARMLESS.test(line.trim()))
  if (code.length === 0) return true
  const indentOf = (line: string) => line.search(/\S/)
  const outermost = code.filter((line) => indentOf(line) <= indentOf(code[0]!)).map((line) => line.trim())
  const isAnnotated = (index: number) => outermost[index - 1]?.startsWith('@Test')
  return (
    STARTS_TEST.test(outermost[0]!) &&
    outermost.every((line, index) => STARTS_TEST.test(line) || CLOSES.test(line) || isAnnotated(index)) &&
    !outermost.at(-1)?.startsWith('@') &&
    // In Python, a second function of one name replaces the first.
    !outermost.some((line) => line.includes('def ') && old.has(line)) &&
    !code.some((line) => SWITCHES_OFF.test(line))
  )
}
