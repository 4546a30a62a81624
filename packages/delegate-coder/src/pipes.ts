// In bash a pipeline has its last stage's exit code, so `npm test | tail` passes whatever the tests say.
import { parse, type SyntaxNode } from 'unbash'

/**
 * `drain` reads what a stage such as `head` left, so that the stage before it runs to its own verdict. Past 64 MB it
 * gives up, and the broken pipe that follows (141) is no failure. `worst` gives the first other code that is not 0.
 */
const HELPERS = `_drain() { local code=$?; head -c 67108864 >/dev/null; return $code; }
_worst() { local code; for code; do case $code in 0|141) ;; *) return $code;; esac; done; }
`

const SEARCH = /^(e?grep|rg)$/

/**
 * Makes a failure anywhere in a pipeline fail it. One that ends in a search whose answer is then tested is left as
 * written: there a failure would lead to success, as in `! npm test | grep -q FAIL`. `$?` may test any pipeline.
 */
export function withStrictPipes(command: string): string {
  const script = parse(command)
  const insertions = script.errors?.length ? [] : insertionsIn(script, command.includes('$?'))
  if (insertions.length === 0) return command
  return HELPERS + insertions.reduceRight((text, [at, added]) => text.slice(0, at) + added + text.slice(at), command)
}

/** In the order of the source. */
function insertionsIn(node: SyntaxNode, isTested: boolean): [at: number, text: string][] {
  const inside = (child: SyntaxNode) => insertionsIn(child, isTested)
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.flatMap(inside)
    case 'Statement':
    case 'Redirected':
      return inside(node.command)
    case 'Subshell':
    case 'BraceGroup':
    case 'For':
    case 'ArithmeticFor':
    case 'CaseItem':
      return inside(node.body)
    case 'Case':
      return node.items.flatMap(inside)
    case 'Function':
      // Its caller may test it.
      return insertionsIn(node.body, true)
    case 'While':
      return [...insertionsIn(node.clause, true), ...inside(node.body)]
    case 'If':
    case 'Elif': {
      const others = node.type === 'If' ? [...node.elif, ...(node.else ? [node.else] : [])] : []
      return [...insertionsIn(node.clause, true), ...[node.then, ...others].flatMap(inside)]
    }
    case 'AndOr':
      return node.commands.flatMap((child, at) => insertionsIn(child, isTested || node.operators.includes('||', at)))
    case 'Pipeline': {
      const [first, ...later] = node.commands
      const last = later.at(-1)
      const tested = isTested || node.prefixes.some(({ type }) => type === 'Negation')
      if (!first || !last) return first ? insertionsIn(first, tested) : []
      if (tested && last.type === 'Command' && SEARCH.test(last.name?.value ?? '')) return []
      const drained = later.flatMap((stage): [number, string][] => [
        [stage.pos, '{ '],
        ...insertionsIn(stage, tested),
        [stage.end, '; _drain; }'],
      ])
      return [
        [first.pos, '{ '],
        ...insertionsIn(first, tested),
        ...drained,
        [node.end, '; _worst "${PIPESTATUS[@]}"; }'],
      ]
    }
    default:
      return []
  }
}
