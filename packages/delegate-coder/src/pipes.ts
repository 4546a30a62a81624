// In bash a pipeline has its last stage's exit code, so `npm test | tail` passes whatever the tests say.
import { parse, type SyntaxNode } from 'unbash'

/**
 * `drain` reads what a stage such as `head` left, so that the stage before it runs to its own verdict. Past 64 MB it
 * gives up, and the broken pipe that follows (141) is no failure. `worst` gives the first other code that is not 0.
 */
const HELPERS = `_drain() { local code=$?; head -c 67108864 >/dev/null; return $code; }
_worst() { local code; for code; do case $code in 0|141) ;; *) return $code;; esac; done; }
`

/**
 * Makes a failure anywhere in a pipeline fail it. One that is negated, is a condition or is followed by `||` is left
 * as written: there a failure can lead to success, as in `! npm test | grep -q FAIL`.
 */
export function withStrictPipes(command: string): string {
  const script = parse(command)
  const insertions = script.errors?.length ? [] : insertionsIn(script)
  if (insertions.length === 0) return command
  return HELPERS + insertions.reduceRight((text, [at, added]) => text.slice(0, at) + added + text.slice(at), command)
}

/** In the order of the source. */
function insertionsIn(node: SyntaxNode): [at: number, text: string][] {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.flatMap(insertionsIn)
    case 'Statement':
    case 'Redirected':
      return insertionsIn(node.command)
    case 'Subshell':
    case 'BraceGroup':
    case 'For':
    case 'While':
      return insertionsIn(node.body)
    case 'If':
      return [node.then, ...node.elif.map((branch) => branch.then), node.else ?? []].flat().flatMap(insertionsIn)
    case 'AndOr':
      return node.commands.slice(node.operators.lastIndexOf('||') + 1).flatMap(insertionsIn)
    case 'Pipeline': {
      const [first, ...later] = node.commands
      if (!first || node.prefixes.some(({ type }) => type === 'Negation')) return []
      if (later.length === 0) return insertionsIn(first)
      const drained = later.flatMap((stage): [number, string][] => [
        [stage.pos, '{ '],
        [stage.end, '; _drain; }'],
      ])
      return [[first.pos, '{ '], ...insertionsIn(first), ...drained, [node.end, '; _worst "${PIPESTATUS[@]}"; }']]
    }
    default:
      return []
  }
}
