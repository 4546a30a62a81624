import { MODES } from '@agent-sync/bus'
import * as z from 'zod'
import { renderMode } from '../../text/sessions.ts'
import { syncMode } from '../privacy.ts'
import { defineOperation } from './operation.ts'

export const syncModeOperation = defineOperation({
  name: 'sync_mode',
  description: `Show or set how this chat syncs. both: sees and is seen. read: sees, shares nothing ("只看不分享"). write: shares, is told nothing. off: neither ("stop syncing this chat", "这个对话别同步"); call it first whenever the user wants privacy. With no arguments, shows the setting.`,
  input: z.strictObject({
    mode: z.enum(MODES).optional(),
    participants: z.array(z.string()).optional().describe('Whom this chat hears from, e.g. ["codex"]. [] for all'),
  }),
  readOnly: false,
  needsNoSettings: () => true,
  run({ sync, caller }, request) {
    const data = syncMode(sync, caller, request)
    return { data, text: renderMode(data) }
  },
})
