// Colours and fonts are DSH's own variables, so the tab follows its theme.
const PAGE = `
.as-mode {
  box-sizing: border-box; width: 100%; max-width: var(--dsh-composer-card-max-width); margin: 0 auto; padding: 0 16px;
  color: var(--dsw-alias-label-secondary); font-size: 12px; line-height: 20px; overflow-wrap: anywhere;
}
.as-mode p { width: fit-content; margin: 2px 0; padding: 2px 10px; border-radius: 12px; background: color-mix(in srgb, var(--as-tone) 13%, var(--dsw-alias-bg-base)); --as-tone: var(--dsw-alias-state-business-primary); }
.as-mode p[data-private] { --as-tone: var(--dsw-alias-state-warn-primary); }
.as-mode p[role='alert'] { --as-tone: var(--dsw-alias-state-error-primary); }
.as-mode strong { color: var(--dsw-alias-label-primary); font-weight: 500; }
.as-tab {
  --as-text: var(--dsw-alias-label-primary); --as-soft: var(--dsw-alias-label-secondary); --as-faint: var(--dsw-alias-label-tertiary);
  --as-line: var(--dsw-alias-border-l2); --as-base: var(--dsw-alias-bg-base); --as-hover: var(--dsw-alias-interactive-bg-hover);
  --as-blue: var(--dsw-alias-state-business-primary); --as-green: var(--dsw-alias-state-success-primary);
  --as-red: var(--dsw-alias-state-error-primary); --as-amber: var(--dsw-alias-state-warn-primary);
  --as-well: color-mix(in srgb, var(--as-text) 4.5%, transparent); --as-code: 12px/20px var(--ds-font-family-code);
  flex: 1; min-height: 0; overflow: hidden auto; container-type: inline-size; color: var(--as-text); font-size: 13px; line-height: 20px;
  scroll-padding-bottom: var(--dsh-composer-height, 152px);
}
.as-tab :where(*) { box-sizing: border-box; }
.as-tab :where(h2, h3, p, ul, pre) { margin: 0; padding: 0; list-style: none; }
.as-tab :where(button, input, select) { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; }
.as-tab :where(button, select, summary, label) { cursor: pointer; }
.as-tab :where(strong, h3) { font-size: inherit; font-weight: 500; }
.as-tab :where(b) { font-weight: 600; }
.as-tab :where(code) { font: var(--as-code); }
.as-tab :where(time) { flex: none; color: var(--as-faint); font-size: 12px; font-variant-numeric: tabular-nums; }
.as-tab :is(:focus-visible, label:has(:focus-visible)) { outline: 2px solid var(--as-blue); outline-offset: 1px; }
.as-page { display: flex; flex-direction: column; gap: 12px; max-width: 1400px; margin: 0 auto; padding: 16px 24px calc(var(--dsh-composer-height, 152px) + 16px); }
.as-columns { display: grid; grid-template-columns: minmax(0, 1fr) clamp(260px, 28%, 340px); gap: 12px; align-items: start; }
.as-columns > aside { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; align-items: start; }
.as-page[data-stale] > :not(.as-alert) { opacity: 0.45; }
.as-muted { color: var(--as-faint); }
.as-end { margin-left: auto; }
.as-scroll { max-height: 300px; overflow: hidden auto; }

.as-tab [data-participant] { --as-own: var(--as-faint); }
.as-tab [data-participant='dsh'] { --as-own: var(--as-blue); }
.as-tab [data-participant='codex'] { --as-own: #0d9f9a; }
.as-tab [data-participant='workbuddy'] { --as-own: #8b5cf6; }
.as-tab [data-participant='claude-code'] { --as-own: #d97757; }
.as-tab :is([data-tone], [data-outcome]) { --as-tone: var(--as-faint); }
.as-tab :is([data-tone='working'], [data-tone='running'], [data-outcome='running']) { --as-tone: var(--as-blue); }
.as-tab :is([data-tone='ok'], [data-outcome='ok']) { --as-tone: var(--as-green); }
.as-tab :is([data-tone='failed'], [data-tone='problem'], [data-outcome='failed']) { --as-tone: var(--as-red); }
.as-tab :is([data-tone='denied'], [data-outcome='denied']) { --as-tone: var(--as-amber); }

.as-top, .as-chat, .as-chat > [role='group'], .as-filters, .as-actions { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
.as-top { gap: 8px 14px; }
.as-top h2 { overflow-wrap: anywhere; font-size: 16px; font-weight: 600; line-height: 32px; }
.as-search { flex: 0 0 clamp(260px, 28%, 340px); }
.as-search input { width: 100%; height: 32px; padding: 0 12px; border: 1px solid var(--as-line); border-radius: 10px; }
.as-search input::placeholder { color: var(--as-faint); }
.as-chat { min-height: 28px; }
.as-chat > [role='group'] { margin-left: 12px; }
.as-alert { position: sticky; top: 8px; z-index: 5; padding: 8px 12px; border-radius: 10px; background: color-mix(in srgb, var(--as-red) 10%, var(--as-base)); overflow-wrap: anywhere; white-space: pre-line; }
.as-empty { padding: 36px 24px; border-top: 1px solid var(--as-line); text-align: center; }
.as-empty strong { font-size: 14px; }
.as-empty p { max-width: 440px; margin: 4px auto 0; color: var(--as-faint); }

.as-card { min-width: 0; border: 1px solid var(--as-line); border-radius: 12px; }
.as-card > :is(header, footer) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; min-height: 40px; padding: 6px 14px; }
.as-card > header .as-segments { margin-left: auto; }
.as-card > footer { gap: 4px 14px; min-height: 34px; border-top: 1px solid var(--as-line); color: var(--as-faint); font-size: 12px; }
.as-card > footer > span { display: inline-flex; align-items: center; gap: 5px; }
`

const CONTROLS = `
.as-segments { display: inline-flex; flex-wrap: wrap; padding: 2px; border-radius: 9px; background: var(--as-well); }
.as-segments label, .as-toggle { position: relative; padding: 2px 9px; border-radius: 7px; color: var(--as-soft); font-size: 12px; white-space: nowrap; }
:is(.as-segments, .as-toggle) input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit; }
.as-segments label:has(:checked) { background: var(--dsw-alias-button-elevated-fill); color: var(--as-text); box-shadow: 0 1px 2px #0000001f; font-weight: 500; }
.as-toggle { border: 1px solid var(--as-line); border-radius: 999px; }
.as-toggle:has(:checked) { border-color: transparent; background: color-mix(in srgb, var(--as-blue) 11%, transparent); color: var(--as-blue); }
.as-toggle:has(:checked)::before { content: '✓ ' / ''; }
.as-toggle:has(:disabled) { cursor: not-allowed; }
.as-toggle:has(:disabled:not(:checked)) { opacity: 0.5; }
.as-actions button, .as-filters select { flex: none; height: 26px; padding: 0 10px; border: 1px solid var(--as-line); border-radius: 999px; color: var(--as-soft); font-size: 12px; }
.as-actions button:is(:hover, [aria-expanded='true']) { background: var(--as-hover); color: var(--as-text); }
.as-actions button[data-primary] { border-color: transparent; background: var(--dsw-alias-button-primary-fill); color: var(--dsw-alias-label-primary-foreground); }
.as-actions button[data-primary]:hover { background: var(--dsw-alias-button-primary-hover); }
.as-filters { padding: 0 14px 10px; }
.as-filters select {
  max-width: 180px; padding-right: 22px; appearance: none; field-sizing: content; text-overflow: ellipsis;
  background: conic-gradient(from -45deg at 50% 100%, var(--as-faint) 90deg, transparent 0) right 9px center / 8px 4px no-repeat var(--as-base);
}

.as-badge, .as-tag, .as-count { flex: none; padding: 0 6px; border-radius: 5px; background: var(--as-well); color: var(--as-faint); font-size: 11px; line-height: 18px; white-space: nowrap; }
.as-badge { background: color-mix(in srgb, var(--as-own) 14%, transparent); font-weight: 600; }
.as-badge, .as-who { color: color-mix(in srgb, var(--as-own) 76%, var(--as-text)); }
.as-count { border-radius: 999px; background: color-mix(in srgb, var(--as-amber) 18%, transparent); color: var(--as-text); font-weight: 500; }
.as-status, .as-outcome { flex: none; color: color-mix(in srgb, var(--as-tone) 80%, var(--as-text)); font-size: 12px; white-space: nowrap; }
.as-status::before { content: ''; display: inline-block; width: 6px; height: 6px; margin: 0 6px 1px 0; border-radius: 50%; background: var(--as-tone); }
@media (prefers-reduced-motion: no-preference) {
  .as-top .as-status[data-tone='working']::before { animation: as-pulse 0.9s ease-in-out infinite alternate; }
}
@keyframes as-pulse { to { opacity: 0.3; } }
`

const TIMELINE = `
.as-axis { position: sticky; top: 0; z-index: 4; height: 20px; border-inline: 24px solid transparent; background: var(--as-base); color: var(--as-faint); font-size: 11px; font-variant-numeric: tabular-nums; }
.as-axis span { position: absolute; translate: -50%; white-space: nowrap; }
.as-lane { display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; padding: 9px 14px; border-top: 1px solid var(--as-line); }
.as-lane:nth-child(n + 9):not([data-open]) { content-visibility: auto; contain-intrinsic-size: auto 80px; }
.as-heading { display: flex; align-items: center; gap: 8px; border-radius: 4px; }
.as-heading strong { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.as-heading:hover strong { color: var(--as-blue); }
.as-heading::after { content: ''; flex: none; width: 6px; height: 6px; margin: -3px 2px 0; border: solid var(--as-faint); border-width: 0 1.5px 1.5px 0; rotate: 45deg; }
.as-heading[aria-expanded='true']::after { margin-top: 3px; rotate: 225deg; }
.as-track { padding: 0 10px; border-radius: 7px; background: color-mix(in srgb, var(--as-text) 3%, transparent); }
.as-track > div { position: relative; isolation: isolate; height: 30px; }
.as-track > div > * { position: absolute; }
.as-tick { inset-block: 0; border-left: 1px solid var(--dsw-alias-border-l1); }
.as-turn { inset-block: 0; box-sizing: content-box; margin-left: -9px; padding: 0 9px; border-radius: 7px; background: color-mix(in srgb, var(--as-own) 15%, var(--as-base)); }
.as-cut { inset-block: 0; background: repeating-linear-gradient(135deg, var(--as-line) 0 1px, transparent 1px 6px); }

.as-glyph { position: relative; flex: none; width: 12px; height: 12px; }
.as-mark { top: 2px; z-index: 2; width: 14px; height: 16px; margin-left: -7px; border-radius: 4px; }
:is(.as-glyph, .as-mark)::before { content: ''; position: absolute; inset: 0; width: 6px; height: 6px; margin: auto; border-radius: 50%; background: var(--as-faint); }
:is(.as-glyph, .as-mark)[data-kind='prompt']::before { width: 8px; height: 8px; border-radius: 1.5px; background: var(--as-text); rotate: 45deg; }
:is(.as-glyph, .as-mark)[data-kind='answer']::before { box-sizing: border-box; width: 10px; height: 10px; border: 2px solid var(--as-text); background: var(--as-base); }
:is(.as-glyph, .as-mark)[data-kind='note']::before { width: 8px; height: 8px; border-radius: 4px 4px 4px 0; background: var(--as-soft); }
:is(.as-glyph, .as-mark)[data-kind='turn']::before { width: 10px; height: 10px; border-radius: 2px; background: var(--as-tone, var(--as-faint)); }
:is(.as-glyph, .as-mark)[data-kind='edit']::before { width: 3px; height: 11px; border-radius: 1.5px; background: var(--as-own, var(--as-soft)); }
:is(.as-glyph, .as-mark)[data-kind='edit']:is([data-outcome='failed'], [data-outcome='denied'])::before { background: var(--as-tone); }
:is(.as-glyph, .as-mark)[data-kind='command']::before { width: auto; height: 5px; border-radius: 3px; background: var(--as-tone, var(--as-faint)); }
.as-mark[data-kind='edit'] { z-index: 1; width: 8px; margin-left: -4px; }
.as-mark[data-kind='command'] { top: 17px; min-width: 6px; height: 12px; margin-left: -2px; }
.as-mark:is(:hover, [aria-pressed='true']) { z-index: 3; box-shadow: 0 0 0 1.5px var(--as-blue); background: var(--as-base); }
`

const LISTS = `
.as-line { display: flex; align-items: center; gap: 8px; width: 100%; color: var(--as-soft); }
.as-line > span[data-kind] { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
:is(.as-line > span, .as-text):is([data-kind='command'], [data-kind='tool'], [data-kind='edit'], [data-kind='read'], [data-kind='output']) { font: var(--as-code); }
.as-line mark { border-radius: 2px; background: color-mix(in srgb, var(--as-amber) 30%, transparent); color: var(--as-text); }
.as-panel { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding-top: 4px; }
.as-panel > .as-rows { margin: 0 -6px; }
.as-rows > li > .as-line, .as-rows > .as-muted { padding: 3px 6px; border-radius: 6px; outline-offset: -2px; }
.as-rows > li > .as-line:is(:hover, [aria-expanded='true']) { background: var(--as-hover); color: var(--as-text); }
.as-rows .as-outcome { margin-left: auto; }
.as-program { display: flex; flex: none; min-width: 84px; }
.as-hits:not(:empty) { padding: 6px 8px; border-top: 1px solid var(--as-line); }
.as-tab [aria-busy='true'] { opacity: 0.55; transition: opacity 0.2s 0.3s; }
.as-detail { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 6px 6px 8px; }
.as-text { max-height: 260px; padding: 8px 12px; overflow-y: auto; border-radius: 8px; background: var(--as-well); font: inherit; overflow-wrap: anywhere; white-space: pre-wrap; }

.as-disputes > li { padding: 8px 14px 10px; border-top: 1px solid var(--as-line); color: var(--as-soft); font-size: 12px; }
.as-subject { display: flex; flex-wrap: nowrap; align-items: baseline; justify-content: space-between; gap: 8px; margin-bottom: 2px; color: var(--as-text); overflow-wrap: anywhere; }
.as-subject button { height: 22px; }
.as-disputes q { display: block; margin: 1px 0 3px; padding-left: 8px; overflow: hidden; border-left: 2px solid var(--as-line); color: var(--as-faint); line-height: 18px; quotes: none; text-overflow: ellipsis; white-space: nowrap; }
.as-checks { margin-top: -6px; padding: 0 14px 10px; color: var(--as-faint); font-size: 12px; line-height: 18px; overflow-wrap: anywhere; }
.as-checks summary { width: fit-content; }
.as-checks li { position: relative; margin: 6px 0; padding-left: 13px; }
.as-checks li::before { content: ''; position: absolute; top: 6px; left: 0; width: 6px; height: 6px; border-radius: 50%; background: var(--as-tone); }
.as-checks strong { color: var(--as-text); }

@container (max-width: 780px) {
  .as-page { padding-inline: 12px; }
  .as-columns { grid-template-columns: minmax(0, 1fr); }
  .as-columns > aside { grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr)); }
  .as-search { flex: 1 0 220px; }
  .as-chat > [role='group'] { margin-left: 0; }
}
@container (max-width: 460px) {
  .as-heading .as-tag, .as-hits .as-tag, .as-axis span:nth-child(even) { display: none; }
  .as-segments label { padding-inline: 5px; }
}
`

export const STYLES = PAGE + CONTROLS + TIMELINE + LISTS
