import { resolvePath } from '@agent-sync/contract'
import { type Host, pluginPart, pluginProtocol } from '@agent-sync/contract/host'
import { extension } from './extension.ts'
import { agentFolder } from './files.ts'
import { describeCall } from './tools.ts'

export const host: Host = {
  folderVariables: ['PI_CODING_AGENT_DIR', 'PI_CODING_AGENT_SESSION_DIR'],
  installations: (machine) => [{ label: 'pi', folder: agentFolder(machine) }],
  parts: ({ folder }, setup) => [pluginPart(setup, resolvePath(folder, 'extensions/agent-sync.js'), extension)],
  ...pluginProtocol(describeCall),
}
