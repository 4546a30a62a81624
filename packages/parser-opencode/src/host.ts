import { resolvePath } from '@agent-sync/contract'
import { type Host, pluginPart, pluginProtocol } from '@agent-sync/contract/host'
import { version1 } from './plugin-1.ts'
import { version2 } from './plugin-2.ts'
import { plugin } from './plugin.ts'
import { describeCall } from './tools.ts'

export const host: Host = {
  folderVariables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'OPENCODE_CONFIG_DIR', 'OPENCODE_DB'],
  installations({ home, env }) {
    const usual = `${env.XDG_CONFIG_HOME || '.config'}/opencode`
    return [{ label: 'OpenCode', folder: resolvePath(home, env.OPENCODE_CONFIG_DIR || usual) }]
  },
  parts: ({ folder }, setup) => [
    pluginPart(setup, resolvePath(folder, 'plugins/agent-sync.js'), plugin, version1, version2),
  ],
  ...pluginProtocol(describeCall),
}
