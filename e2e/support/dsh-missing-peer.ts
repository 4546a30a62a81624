// Preloaded into the wheel's web host. 0.2.1rc2 packs one peer of its workspace controller where the controller cannot
// find it, so no workspace can be opened. This points it at the wheel's own copy.
import { registerHooks } from 'node:module'

const PEER = '@deepseek-ai/dsh-host-directory-picker'
const COPY = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${PEER}-browse/node_modules/${PEER}/lib/index.js`

// The commands that DSH runs must not inherit this file.
delete process.env.NODE_OPTIONS

registerHooks({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context)
    } catch (error) {
      if (specifier !== PEER) throw error
      return { url: COPY, format: 'module', shortCircuit: true }
    }
  },
})
