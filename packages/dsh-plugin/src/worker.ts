// The entry of both worker threads.
import { parentPort, workerData } from 'node:worker_threads'
import { packError, type Report, type Request, type WorkerSettings } from './protocol.ts'
import { createService, type Service } from './worker/service.ts'

const report = (message: Report) => parentPort?.postMessage(message)
const service = createService(workerData as WorkerSettings, (where, error) =>
  report({ kind: 'fault', where, error: packError(error) }),
)

async function answer({ id, method, args }: Request): Promise<void> {
  try {
    const handle = service[method as keyof Service] as (...args: unknown[]) => unknown
    report({ kind: 'value', id, value: await handle(...args) })
  } catch (error) {
    report({ kind: 'error', id, error: packError(error) })
  }
}

parentPort?.on('message', (request: Request) => void answer(request))
