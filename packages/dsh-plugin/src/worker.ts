// The entry of each worker thread.
import { parentPort, workerData } from 'node:worker_threads'
import { connect, type Listener, plainError, type WorkerSettings } from './rpc.ts'
import { createService, type Service } from './worker/service.ts'

const service = createService(
  workerData as WorkerSettings,
  (where, error) => void main.fault.asEvent(where, plainError(error)),
)
const main = connect<Listener, Service>(parentPort!, service)
