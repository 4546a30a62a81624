export const LAYOUT = `
.as-root {
  --as-well: color-mix(in srgb, var(--as-text) 4.5%, transparent); --as-code: 12px/19px var(--as-mono); --as-edge: max(clamp(12px, 2cqw, 20px), 50cqw - 850px);
  flex: 1; min-height: 0; overflow: hidden auto; container-type: size; color: var(--as-text); font-size: 13px; line-height: 20px;
  scroll-padding: 48px 0 var(--as-covered); 
}
.as-root :where(*) { box-sizing: border-box; }
.as-root :where(h2, h3, h4, p, ul, ol, pre, blockquote) { margin: 0; padding: 0; list-style: none; }
.as-root :where(button, input, select, textarea) { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; }
.as-root :where(button:enabled, select, summary, label) { cursor: pointer; }
.as-root :where(strong, h3, h4) { font-size: inherit; font-weight: 600; }
.as-root :where(code) { font: var(--as-code); }
.as-root :where(time) { flex: none; color: var(--as-faint); font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.as-root :is(:focus-visible, label:has(:focus-visible)) { outline: 2px solid var(--as-blue); outline-offset: -1px; }
.as-root .as-main:focus-visible { outline: 0; }
.as-root [aria-busy='true'] { opacity: 0.55; transition: opacity 0.2s 0.3s; }
.as-root[data-stale] :is(.as-columns, .as-live) { opacity: 0.5; }

.as-root :is([data-tone], [data-outcome]) { --as-tone: var(--as-faint); }
.as-root :is([data-tone='working'], [data-tone='running'], [data-outcome='running']) { --as-tone: var(--as-blue); }
.as-root :is([data-tone='ok'], [data-outcome='ok']) { --as-tone: var(--as-green); }
.as-root :is([data-tone='failed'], [data-tone='problem'], [data-outcome='failed']) { --as-tone: var(--as-red); }
.as-root :is([data-tone='denied'], [data-outcome='denied']) { --as-tone: var(--as-amber); }

.as-row, .as-top { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
.as-row:empty { display: none; }
.as-stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
.as-muted { color: var(--as-faint); font-weight: 400; }
.as-end { margin-left: auto; }

.as-top { gap: 6px 10px; padding: 12px var(--as-edge) 0; }
.as-top h2 { position: relative; flex: 1 1 60px; min-width: 0; max-width: fit-content; overflow: hidden; font-size: 17px; font-weight: 600; line-height: 32px; text-overflow: ellipsis; white-space: nowrap; }
.as-top h2:has(select) { padding-right: 18px; background: var(--as-arrow) right 2px center / 9px 5px no-repeat; }
.as-top h2:has(:focus-visible) { outline: 2px solid var(--as-blue); }
.as-root .as-top h2 select { position: absolute; inset: 0; width: 100%; max-width: none; height: 100%; opacity: 0; }
.as-search { flex: 1 1 160px; max-width: 380px; margin-left: auto; }
.as-root .as-search input { width: 100%; height: 32px; font-size: 13px; }
.as-chat { gap: 6px 10px; padding: 6px var(--as-edge) 0; }
.as-sticky { position: sticky; top: 0; z-index: 6; padding: 0 var(--as-edge); background: var(--as-base); }
.as-live { display: flex; align-items: center; gap: 12px; height: 44px; }
.as-live > div { display: flex; gap: 6px; min-width: 0; overflow-x: auto; scrollbar-width: thin; }
.as-live button { flex: 0 1 auto; min-width: 130px; max-width: 260px; padding: 3px 10px; overflow: hidden; border-radius: 999px; background: var(--as-well); color: var(--as-soft); text-overflow: ellipsis; }
.as-live button:hover { background: var(--as-hover); }
.as-alert { margin-top: 8px; padding: 8px 12px; border-radius: 10px; background: color-mix(in srgb, var(--as-red) 12%, var(--as-base)); overflow-wrap: anywhere; white-space: pre-line; }
.as-notice {
  position: sticky; bottom: calc(var(--as-covered) + 12px); z-index: 7; display: flex; align-items: center; gap: 10px; width: fit-content; max-width: min(640px, 94%); margin: 0 auto;
  padding: 8px 8px 8px 16px; border: 1px solid var(--as-line); border-radius: 12px; background: var(--as-raised); box-shadow: 0 6px 24px #0004; overflow-wrap: anywhere;
}
.as-notice[role='alert'] { border-color: var(--as-red); }

.as-columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; align-items: start; padding: 0 var(--as-edge) calc(var(--as-covered) + 16px); }
.as-columns > aside { display: flex; flex-wrap: wrap; gap: 6px; }
.as-card { min-width: 0; border: 1px solid var(--as-line); border-radius: 12px; }
.as-card :is(header, footer) { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; min-height: 40px; padding: 6px 12px; }
.as-card footer { gap: 4px 14px; min-height: 34px; border-top: 1px solid var(--as-line); color: var(--as-faint); font-size: 12px; }
.as-card footer > span { display: inline-flex; align-items: center; gap: 6px; }
.as-attention:not([data-empty]) { border-color: color-mix(in srgb, var(--as-amber) 55%, var(--as-line)); }
.as-attention[data-empty] h3 { color: var(--as-faint); font-weight: 400; }
.as-attention [data-cleared] { opacity: 0.65; }
.as-panel { flex: 1 1 auto; }
.as-panel[data-open] { flex-basis: 100%; }
.as-panel > h3 > button { display: flex; align-items: center; gap: 6px; width: 100%; padding: 8px 12px; border-radius: 12px; white-space: nowrap; }
.as-panel > h3 > button::after { content: ''; width: 9px; height: 5px; margin-left: auto; background: var(--as-arrow); }
.as-panel[data-open] > h3 > button::after { rotate: 180deg; }
.as-form { padding: 0 12px 10px; }
.as-list + .as-form { padding-top: 10px; border-top: 1px solid var(--as-line); }
.as-session { padding: 10px 12px; border-top: 1px solid var(--as-line); overflow-wrap: anywhere; }
.as-conversation, .as-brief { border-top: 1px solid var(--as-line); }
:is(.as-session, li) .as-form { padding: 0; }
.as-empty { padding: 32px 24px; color: var(--as-soft); text-align: center; overflow-wrap: anywhere; }
.as-empty p { max-width: 440px; margin: 4px auto 0; color: var(--as-faint); }
`

export const WIDTHS = `
@container (width < 860px) {
  .as-main:not([data-screen='timeline']) { min-height: calc(100cqh - var(--as-covered) - 64px); }
  .as-main[data-screen='search'] { order: -1; min-height: 0; }
}
@container (560px < width < 860px) {
  .as-attention > .as-list { display: grid; grid-template-columns: repeat(auto-fit, minmax(270px, 1fr)); }
}
@container (width >= 860px) {
  .as-columns { --as-has-room: yes; grid-template: 'attention main' auto 'side main' 1fr / clamp(290px, 25%, 380px) minmax(0, 1fr); }
  .as-attention { grid-area: attention; }
  .as-main { grid-area: main; }
  .as-columns > aside { grid-area: side; gap: 10px; }
  .as-panel { flex-basis: 100%; }
}
@container (width >= 1240px) {
  .as-columns { grid-template: 'attention main side' / clamp(290px, 24%, 380px) minmax(0, 1fr) clamp(280px, 22%, 360px); }
  .as-columns:has(.as-attention[data-empty]) { grid-template: 'attention side' auto 'main side' 1fr / minmax(0, 1fr) clamp(280px, 22%, 360px); }
}
@container (width <= 480px) {
  .as-heading .as-tag, .as-kind, .as-axis span:nth-child(even) { display: none; }
  .as-main > header > .as-row { flex: 1 0 100%; flex-wrap: nowrap; }
  .as-root .as-main > header .as-filter { flex: 1; width: 60px; min-width: 0; }
  .as-top:has(> .as-row) .as-search { order: 1; flex-basis: 100%; max-width: none; }
  .as-top > .as-row { margin-left: auto; }
  .as-conversation .as-line time { display: none; }
  .as-chat > .as-muted:first-child { display: none; }
  .as-live { gap: 8px; }
  .as-live button { flex: none; min-width: 0; }
  .as-live button span { display: none; }
  .as-panel > h3 > button { padding: 6px 10px; }
}
`
