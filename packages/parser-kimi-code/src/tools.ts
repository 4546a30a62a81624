import { asArray, asObject, asString, resolvePath } from '@agent-sync/contract'
import {
  asInteger,
  type CallDraft,
  describeToolCall,
  expandHome,
  planItems,
  type ToolCall,
} from '@agent-sync/contract/parser'

/** What a call touches, from a log or a hook. Undefined for our own tools and for bookkeeping. */
export function describeCall({ name, input, cwd }: ToolCall): CallDraft | undefined {
  if (name === 'TodoList') {
    const items = asArray(input.todos)
      .map(asObject)
      .map(({ title, status }) => ({ content: title, status: status === 'done' ? 'completed' : status }))
    // With no list, it only asks for the plan.
    return Array.isArray(input.todos) ? { kind: 'plan', status: 'running', items: planItems(items) } : undefined
  }

  const lines = name === 'Read' && { offset: input.line_offset, limit: input.n_lines }
  const draft = describeToolCall({
    name,
    cwd,
    input: { ...input, ...lines, path: expandHome(cwd, asString(input.path)) },
  })
  switch (draft?.kind) {
    case 'command':
      return input.cwd ? { ...draft, cwd: resolvePath(cwd, asString(input.cwd) ?? '') } : draft
    case 'edit':
      return input.mode === 'append' ? { ...draft, rewrite: undefined } : draft
    case 'read':
      // Counted from the file's end, the lines are as unknown as those of a search.
      return (asInteger(input.line_offset) ?? 0) < 0 ? { ...draft, lines: [0, 0] } : draft
    default:
      return draft
  }
}
