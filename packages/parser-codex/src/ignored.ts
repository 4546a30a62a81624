// Types that are known and of no use: settings, bookkeeping, and twins of records that are read.

const RECORDS = new Set<unknown>([
  'inter_agent_communication',
  'inter_agent_communication_metadata',
  'token_usage_record',
  'world_state',
])

/** The model's copy of a message cannot be told from injected context, so messages come from events alone. */
const RESPONSE_ITEMS = new Set<unknown>([
  'additional_tools',
  'agent_message',
  'compaction',
  'compaction_summary',
  'context_compaction',
  'ghost_snapshot',
  'image_generation_call',
  'message',
  'reasoning',
  'tool_search_call',
  'tool_search_output',
])

const EVENTS = new Set<unknown>([
  'context_compacted',
  'image_generation_end',
  'item_started',
  'sub_agent_activity',
  'thread_settings_applied',
  'undo_completed',
  'view_image_tool_call',
  'web_search_end',
])

const ITEMS = new Set<unknown>([
  'CollabAgentToolCall',
  'ContextCompaction',
  'DynamicToolCall',
  'HookPrompt',
  'ImageGeneration',
  'ImageView',
  'WebSearch',
])

export function isIgnored(type: unknown, subtype: unknown): boolean {
  if (type === 'response_item') return RESPONSE_ITEMS.has(subtype)
  return type === 'event_msg' ? EVENTS.has(subtype) : RECORDS.has(type)
}

export function isIgnoredItem(type: unknown): boolean {
  return ITEMS.has(type)
}
