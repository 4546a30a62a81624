import { call, say } from '@agent-sync/testkit/model'

export const DONE = say('Done.')
export const READ = call('read', { file_path: 'post.md' })
export const WRITE = call('write', { file_path: 'post.md', content: 'published\n' })
export const WATCH = call('agent_watch')
export const STOPPED = 'This call was stopped'
