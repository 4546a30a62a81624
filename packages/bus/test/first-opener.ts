// A process that opens each folder it is sent, and stores one event there.
import { openBus } from '@agent-sync/bus'
import { seal } from '@agent-sync/contract'

process.on('message', (folder: string) => {
  const bus = openBus(folder)
  const stamp = { participant: 'dsh', sessionId: 'a', sourceId: 'live' }
  bus.append([{ envelope: seal({ kind: 'note', key: String(process.pid), ts: 1, text: 'here' }, stamp) }])
  bus.close()
  process.send!('stored')
})
process.send!('ready')
