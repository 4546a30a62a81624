import { forEachChild, parse, type SyntaxNode } from 'unbash'

/** A pipeline's place in a command, as for `slice`, and the text of each stage. */
export interface PipelineSpan {
  start: number
  end: number
  stages: string[]
}

/** The outermost pipelines of a POSIX command, in order. Those in a substitution or a quoted script are left out. */
export function pipelinesOf(command: string): PipelineSpan[] {
  const spans: PipelineSpan[] = []
  function visit(node: SyntaxNode): void {
    if (node.type === 'Pipeline' && node.commands.length > 1) {
      const stages = node.commands.map(({ pos, end }) => command.slice(pos, end))
      spans.push({ start: node.commands[0]!.pos, end: node.commands.at(-1)!.end, stages })
    } else if (node.type !== 'Command' && node.type !== 'Word') forEachChild(node, visit)
  }
  const script = parse(command)
  if (!script.errors?.length) script.commands.forEach(visit)
  return spans
}
