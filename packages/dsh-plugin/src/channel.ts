// What the Sync tab and the host half agree on. The page's bundle holds this file.
/** Where the host half may answer. Which of them a release allows is found by trying. */
export const SHARED_CHANNEL = { channel: '/api', endpoint: 'agent-sync/ask' }
export const OWN_CHANNEL = { channel: '/agent-sync', endpoint: 'ask' }

/** DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export type Reply = { value: unknown } | { error: string }
