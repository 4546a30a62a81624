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
.dc-card code { font: 12px/18px var(--ds-font-family-code), monospace; }
.dc-card > :is(header, footer) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; }
.dc-card > header { align-items: baseline; }
.dc-card > header strong { font-size: 14px; }
.dc-model, .dc-facts dt, .dc-card > footer { color: var(--dsw-alias-label-tertiary); }

.dc-card [data-tone] { color: color-mix(in srgb, var(--dc-tone) 78%, var(--dsw-alias-label-primary)); }
.dc-card [data-tone='busy'] { --dc-tone: var(--dsw-alias-state-business-primary); }
.dc-card [data-tone='good'] { --dc-tone: var(--dsw-alias-state-success-primary); }
.dc-card [data-tone='warn'] { --dc-tone: var(--dsw-alias-state-warn-label); }
.dc-card [data-tone='bad'] { --dc-tone: var(--dsw-alias-state-error-primary); }
.dc-card [data-tone='idle'] { --dc-tone: var(--dsw-alias-label-tertiary); }

.dc-status {
  display: inline-flex; align-items: center; align-self: center; gap: 6px; margin-left: auto; padding: 1px 10px; border-radius: 999px;
  background: color-mix(in srgb, var(--dc-tone) 12%, transparent); font-size: 12px; font-weight: 500;
}
.dc-status::before { content: ''; width: 6px; height: 6px; border-radius: 50%; background: var(--dc-tone); }
@media (prefers-reduced-motion: no-preference) {
  .dc-status[data-tone='busy']::before { animation: dc-pulse 0.8s ease-in-out infinite alternate; }
}
@keyframes dc-pulse { to { opacity: 0.25; } }

.dc-task { font-size: 14px; line-height: 22px; white-space: pre-wrap; user-select: text; }
.dc-task span { display: block; max-height: 264px; overflow-y: auto; }
.dc-task[aria-expanded='false'] span {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; white-space: normal;
}

.dc-facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 16px; }
.dc-facts dd { max-height: 120px; overflow-y: auto; }
.dc-inline { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px; }

.dc-note { color: var(--dsw-alias-label-secondary); }
.dc-actions { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 8px; }
.dc-spacer { flex: 1; }
.dc-button, .dc-picker select {
  padding: 2px 10px; border: 1px solid var(--dsw-alias-border-l2); border-radius: 999px;
  color: var(--dsw-alias-label-primary); font: inherit; font-size: 12px; white-space: nowrap;
}
.dc-button:disabled { opacity: 0.5; }
.dc-card :is(.dc-button, .dc-file, .dc-more):enabled:hover { background: var(--dsw-alias-interactive-bg-hover); }
.dc-picker { display: grid; gap: 8px; padding: 10px 12px; border-radius: 8px; background: var(--dsw-alias-markdown-code-block); }
.dc-picker select { min-width: 0; max-width: 100%; height: 26px; background: var(--dsw-alias-bg-layer-1); }

.dc-changes { border: 1px solid var(--dsw-alias-border-l2); border-radius: 8px; overflow: hidden; }
.dc-changes > :is(.dc-actions, p) { padding: 6px 12px; background: var(--dsw-alias-markdown-code-block); }
.dc-changes > .dc-actions + p { padding-top: 0; }
.dc-files { max-height: 560px; overflow-y: auto; }
.dc-file { display: flex; flex-wrap: wrap; align-items: center; gap: 0 8px; width: 100%; padding: 4px 12px 4px 26px; font-size: 12px; }
.dc-file::before { content: '›' / ''; width: 6px; margin-left: -14px; color: var(--dsw-alias-label-tertiary); }
.dc-file[aria-expanded='true']::before { transform: rotate(90deg); }
.dc-file code { max-width: 100%; }
.dc-files [data-undone] .dc-file code { color: var(--dsw-alias-label-tertiary); text-decoration: line-through; }
.dc-file-body { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 2px 12px 8px; }
.dc-counts { font: 12px/20px var(--ds-font-family-code), monospace; white-space: nowrap; }
.dc-tag { padding: 0 6px; border-radius: 4px; background: color-mix(in srgb, var(--dc-tone) 14%, transparent); line-height: 18px; }
.dc-more { width: 100%; padding: 4px 12px 4px 26px; color: var(--dsw-alias-state-business-primary); font-size: 12px; }
.dc-diff {
  max-height: 360px; overflow-y: auto; border-radius: 6px; background: var(--dsw-alias-markdown-code-block);
  font: 12px/20px var(--ds-font-family-code), monospace; white-space: pre-wrap; tab-size: 4;
}
.dc-diff > div { position: relative; min-height: 20px; padding: 0 8px 0 8ch; }
.dc-diff > div::before {
  content: attr(data-line); position: absolute; left: 0; width: 5ch; text-align: right; color: var(--dsw-alias-label-tertiary);
}
.dc-diff > [data-line]::after { content: attr(data-sign); position: absolute; top: 0; left: 6ch; }
.dc-diff [data-sign='+'] { background: color-mix(in srgb, var(--dsw-alias-state-success-primary) 14%, transparent); }
.dc-diff [data-sign='-'] { background: color-mix(in srgb, var(--dsw-alias-state-error-primary) 14%, transparent); }
.dc-diff > :not([data-line], button) { color: var(--dsw-alias-label-tertiary); }

.dc-card summary { width: fit-content; color: var(--dsw-alias-label-secondary); }
.dc-card summary::marker { color: var(--dsw-alias-label-caption); font-size: 11px; }
.dc-card :is(pre, .dc-log) {
  max-height: 252px; margin-top: 6px; padding: 10px 12px; overflow-y: auto; border-radius: 8px;
  background: var(--dsw-alias-markdown-code-block); font: 12px/20px var(--ds-font-family-code), monospace; white-space: pre-wrap;
}
.dc-log [data-kind='thought'] { color: var(--dsw-alias-label-tertiary); }
.dc-log :is([data-kind='text'], [data-kind='thought']) { font-family: var(--dsw-font-family); font-size: 13px; }
.dc-log :is([data-kind='call'], [data-kind='result']) { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.dc-log [data-kind='call'] { color: var(--dsw-alias-label-secondary); }
.dc-log [data-kind='call']::before { content: '› '; color: var(--dsw-alias-state-business-primary); }
.dc-log [data-kind='result'] { padding-left: 2ch; color: var(--dsw-alias-label-tertiary); }
.dc-log [data-kind='error'] { padding-left: 2ch; color: var(--dsw-alias-state-error-primary); }
.dc-log [data-kind='notice'] { color: var(--dsw-alias-state-warn-label); }

.dc-card > footer { justify-content: space-between; font-size: 12px; }
.dc-card > footer span { display: block; }
`
