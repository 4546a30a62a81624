// Colours and fonts are DSH's own variables, so the card follows its theme.
export const STYLES = `
.dc-card {
  display: flex; flex-direction: column; gap: 8px; margin: 4px 0; padding: 12px 16px; min-width: 0;
  border: 1px solid var(--dsw-alias-border-l2); border-radius: 12px;
  color: var(--dsw-alias-label-primary); font-size: 13px; line-height: 20px; overflow-wrap: anywhere;
}
.dc-stub {
  margin: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis;
  color: var(--dsw-alias-label-tertiary); font-size: 13px; line-height: 24px;
}
.dc-card :where(p, dl, dd, ul, ol, pre) { margin: 0; padding: 0; list-style: none; }
.dc-card :where(button) { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; }
.dc-card :where(button:enabled, summary) { cursor: pointer; }
.dc-card strong { font-weight: 500; }
.dc-card code { font: 12px/20px var(--ds-font-family-code); }
.dc-card > :is(header, footer) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; }
.dc-card > header strong { font-size: 14px; }
.dc-model, .dc-facts dt, .dc-card > footer { color: var(--dsw-alias-label-tertiary); }

.dc-card [data-tone] { color: color-mix(in srgb, var(--dc-tone) 78%, var(--dsw-alias-label-primary)); }
.dc-card [data-tone='busy'] { --dc-tone: var(--dsw-alias-state-business-primary); }
.dc-card [data-tone='good'] { --dc-tone: var(--dsw-alias-state-success-primary); }
.dc-card [data-tone='warn'] { --dc-tone: var(--dsw-alias-state-warn-label); }
.dc-card [data-tone='bad'] { --dc-tone: var(--dsw-alias-state-error-primary); }
.dc-card [data-tone='idle'] { --dc-tone: var(--dsw-alias-label-tertiary); }

.dc-status {
  display: inline-flex; align-items: center; gap: 6px; margin-left: auto; padding: 1px 10px; border-radius: 999px;
  background: color-mix(in srgb, var(--dc-tone) 12%, transparent); font-size: 12px; font-weight: 500;
}
.dc-status::before { content: ''; width: 6px; height: 6px; border-radius: 50%; background: var(--dc-tone); }
@media (prefers-reduced-motion: no-preference) {
  .dc-status[data-tone='busy']::before { animation: dc-pulse 0.8s ease-in-out infinite alternate; }
}
@keyframes dc-pulse { to { opacity: 0.25; } }

.dc-task { font-size: 14px; line-height: 22px; white-space: pre-wrap; user-select: text; }
.dc-task[aria-expanded='false'] span {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; white-space: normal;
}

.dc-facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 16px; }
.dc-list { max-height: 168px; overflow-y: auto; }
.dc-inline { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px; }
.dc-list button:enabled:hover { text-decoration: underline; text-underline-offset: 3px; }

.dc-card summary { width: fit-content; color: var(--dsw-alias-label-secondary); }
.dc-card summary::marker { color: var(--dsw-alias-label-caption); font-size: 11px; }
.dc-card :is(pre, .dc-log) {
  max-height: 252px; margin-top: 6px; padding: 10px 12px; overflow-y: auto; border-radius: 8px;
  background: var(--dsw-alias-markdown-code-block); font: 12px/20px var(--ds-font-family-code); white-space: pre-wrap;
}
.dc-log [data-kind='text'] { font-family: var(--dsw-font-family); font-size: 13px; }
.dc-log :is([data-kind='call'], [data-kind='result']) { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.dc-log [data-kind='call'] { color: var(--dsw-alias-label-secondary); }
.dc-log [data-kind='call']::before { content: '› '; color: var(--dsw-alias-state-business-primary); }
.dc-log [data-kind='result'] { padding-left: 2ch; color: var(--dsw-alias-label-tertiary); }
.dc-log [data-kind='error'] { padding-left: 2ch; color: var(--dsw-alias-state-error-primary); }
.dc-log [data-kind='notice'] { color: var(--dsw-alias-state-warn-label); }

.dc-card > footer { justify-content: space-between; font-size: 12px; }
.dc-card > footer button {
  padding: 2px 10px; border: 1px solid var(--dsw-alias-border-l2); border-radius: 999px;
  color: var(--dsw-alias-label-secondary);
}
.dc-card > footer button:hover { background: var(--dsw-alias-interactive-bg-hover); color: var(--dsw-alias-label-primary); }
`
