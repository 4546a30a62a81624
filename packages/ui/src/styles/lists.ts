export const LISTS = `
.as-list > li { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; align-content: start; padding: 8px 12px 10px; border-top: 1px solid var(--as-line); color: var(--as-soft); font-size: 12px; overflow-wrap: anywhere; }
.as-root [aria-current='true'] { box-shadow: inset 3px 0 var(--as-blue);  }
.as-conversation [aria-current='true'] { background: color-mix(in srgb, var(--as-blue) 6%, transparent); }
.as-head { display: flex; align-items: baseline; gap: 8px; color: var(--as-text); }
.as-head > :first-child { flex: 1; min-width: 0; }
.as-line { display: flex; align-items: center; gap: 8px; width: 100%; color: var(--as-soft); }
.as-line > span[data-kind] { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
:is(.as-line > span, .as-hit):is([data-kind='command'], [data-kind='tool'], [data-kind='edit'], [data-kind='read'], [data-kind='output']) { font: var(--as-code); }
.as-root :is(q, blockquote) { display: block; margin-top: 2px; padding-left: 8px; border-left: 2px solid var(--as-line); color: var(--as-faint); quotes: none; }
.as-root q { overflow: hidden; line-height: 18px; text-overflow: ellipsis; white-space: nowrap; }
.as-prose { color: var(--as-text); font-size: 13px; overflow-wrap: anywhere; white-space: pre-wrap; }
.as-short { max-height: 120px; overflow-y: auto; }

.as-code, .as-diff { max-height: 340px; overflow-y: auto; border-radius: 8px; background: var(--as-well); color: var(--as-text); font: var(--as-code); overflow-wrap: anywhere; white-space: pre-wrap; tab-size: 4; }
.as-code { padding: 6px 10px; }
.as-diff span { display: block; padding: 0 10px 0 calc(10px + 1ch); text-indent: -1ch; }
.as-diff [data-line='added'] { background: color-mix(in srgb, var(--as-green) 16%, transparent); }
.as-diff [data-line='removed'] { background: color-mix(in srgb, var(--as-red) 14%, transparent); }
.as-diff [data-line='hunk'] { color: var(--as-faint); }
.as-counts { flex: none; font: var(--as-code); white-space: nowrap; }
.as-counts ins { color: color-mix(in srgb, var(--as-green) 76%, var(--as-text)); text-decoration: none; }
.as-counts del { color: color-mix(in srgb, var(--as-red) 76%, var(--as-text)); text-decoration: none; }

.as-hit { color: var(--as-text); font-size: 13px; user-select: text; }
.as-hit[aria-expanded='false'] > span { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3; }
.as-hit[aria-expanded='true'] { white-space: pre-wrap; }
.as-hit mark { border-radius: 2px; background: color-mix(in srgb, var(--as-amber) 35%, transparent); color: inherit; }
.as-hits .as-tag { flex: 0 1 auto; overflow: hidden; text-overflow: ellipsis; }

.as-conversation { position: relative; max-height: max(260px, 100cqh - var(--as-covered) - 280px); padding: 8px 12px; overflow: hidden auto; }
.as-conversation li { padding: 2px 8px; border-radius: 8px; }
.as-conversation li:has(> .as-prose) { margin: 4px 0; padding-block: 4px; }
.as-conversation li[data-kind='prompt'] { background: color-mix(in srgb, var(--as-blue) 9%, transparent); }
.as-said time { float: right; margin-left: 12px; }
.as-said .as-tag { margin-right: 6px; }
.as-conversation .as-line:hover { color: var(--as-text); }
.as-kind { flex: none; min-width: 5.4em; color: var(--as-faint); font-size: 12px; }
.as-detail { padding: 4px 0 6px 20px; }
.as-brief { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; padding: 12px; overflow-wrap: anywhere; }
.as-brief h4 { color: var(--as-faint); font-size: 12px; }
.as-brief li, .as-brief pre { margin-top: 4px; }
.as-brief code { font-size: 12px; }

.as-checks { padding: 0 12px 6px; color: var(--as-soft); font-size: 12px; line-height: 18px; overflow-wrap: anywhere; }
.as-checks li { position: relative; margin-bottom: 6px; padding-left: 13px; }
.as-checks li::before { content: ''; position: absolute; top: 6px; left: 0; width: 6px; height: 6px; border-radius: 50%; background: var(--as-tone); }
.as-checks summary { list-style: none; }
.as-checks summary::after { content: ' ›'; color: var(--as-faint); }
.as-checks details > span { color: var(--as-faint); }
`
