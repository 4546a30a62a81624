import { asNumber, asString, fileName, parseObject, type SourceAdapter } from '@agent-sync/contract'

/** The smallest parser that obeys the laws, as an outsider would write it. */
export const toy: SourceAdapter = {
  participant: 'toy',
  label: 'Toy',
  version: 1,
  roots: ({ home }) => [`${home}/.toy`],
  identify: (path) => (path.endsWith('.jsonl') ? fileName(path) : undefined),
  recognises: (record) => record.type === 'toy-session',
  start: () => ({}),
  parse(line, state, sink) {
    const record = parseObject(line)
    if (!record) return sink.damaged()
    const base = { key: asString(record.id) ?? 'session', ts: asNumber(record.at) ?? 0 }
    const text = asString(record.text) ?? ''
    switch (record.type) {
      case 'toy-session':
        state.sessionId = asString(record.session)
        state.cwd = asString(record.cwd)
        return sink.emit({ ...base, kind: 'session' })
      case 'ask':
        return sink.emit({ ...base, kind: 'prompt', text })
      case 'run':
        return sink.emit({ ...base, kind: 'command', status: 'running', command: text })
      case 'exit':
        return sink.emit({ ...base, kind: 'command', status: 'done', exitCode: asNumber(record.code) })
      default:
        return sink.unknown(asString(record.type) ?? 'untyped')
    }
  },
}
