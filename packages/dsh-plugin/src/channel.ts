// What the Sync tab and the host half agree on. The page's bundle holds this file.
export const CHANNEL = '/agent-sync'
export const ROUTE = '/api/agent-sync'

/** DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export type Reply = { value: unknown } | { error: string }
