/** Opens every build of the module, and marks a preset folder as ours. The build reads this file, so it imports nothing. */
export const BANNER = '// @agent-sync/delegate-coder'
