import { asNumber, asString, fileName, parseObject, resolvePath, type SourceAdapter } from '@agent-sync/contract'

/** A made-up agent, which writes one file for each session under `~/.toy`. */
export const toy: SourceAdapter = {
  participant: 'toy',
  label: 'Toy',
  version: 1,

  roots: ({ home }) => [resolvePath(home, '.toy')],
  identify: (path) => (path.endsWith('.jsonl') ? fileName(path) : undefined),
  recognises: (record) => record.type === 'toy-session',

  start: () => ({}),
  parse(line, state, sink) {
    const record = parseObject(line)
    if (!record) return sink.damaged()

    // The key comes from the record alone, so a line that is read twice is still one event.
    const base = { key: asString(record.id) ?? 'session', ts: asNumber(record.at) ?? 0 }
    const text = asString(record.text) ?? ''
    switch (record.type) {
      case 'toy-session':
        state.sessionId = asString(record.session)
        state.cwd = asString(record.cwd)
        return sink.emit({ ...base, kind: 'session' })
      case 'ask':
        return sink.emit({ ...base, kind: 'prompt', text })
      case 'say':
        return sink.emit({ ...base, kind: 'answer', text, final: true })
      case 'wrote': {
        const path = resolvePath(state.cwd ?? '', asString(record.file) ?? '')
        return sink.emit({ ...base, kind: 'edit', status: 'done', paths: [path] })
      }
      // A command and its result have one key, and merge.
      case 'run':
        return sink.emit({ ...base, kind: 'command', status: 'running', command: text })
      case 'exit':
        return sink.emit({ ...base, kind: 'command', status: 'done', exitCode: asNumber(record.code) })
      default:
        return sink.unknown(record.type)
    }
  },
}
