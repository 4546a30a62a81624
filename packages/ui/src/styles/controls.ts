export const CONTROLS = `
.as-root { --as-arrow: conic-gradient(from -45deg at 50% 100%, var(--as-faint) 90deg, transparent 0); }
.as-button, .as-root select { flex: none; max-width: 100%; min-height: 26px; padding: 2px 10px; border: 1px solid var(--as-line); border-radius: 13px; color: var(--as-soft); font-size: 12px; }
.as-button:hover:enabled { background: var(--as-hover); color: var(--as-text); }
.as-button:disabled { opacity: 0.45; }
.as-button[data-look='quiet'] { padding-inline: 6px; border-color: transparent; color: var(--as-faint); }
.as-root .as-button[data-look='primary'] { border-color: transparent; background: var(--as-primary); color: var(--as-on-primary); }
.as-root select {
  max-width: 170px; padding-right: 22px; appearance: none; field-sizing: content; text-overflow: ellipsis;
  background: var(--as-arrow) right 9px center / 8px 4px no-repeat var(--as-base);
}
.as-root :is(input:not([type='checkbox']), textarea) { min-height: 28px; padding: 3px 10px; border: 1px solid var(--as-line); border-radius: 9px; font-size: 12px; }
.as-root textarea { min-height: 48px; max-height: 200px; field-sizing: content; resize: none; }
.as-root ::placeholder { color: var(--as-faint); }
.as-filter { width: 150px; }
.as-main > header > .as-filter { width: 240px; }

.as-segments { display: inline-flex; flex: none; padding: 2px; border-radius: 9px; background: var(--as-well); }
.as-segments button, .as-toggle { position: relative; padding: 2px 9px; border-radius: 7px; color: var(--as-soft); font-size: 12px; white-space: nowrap; }
.as-segments [aria-pressed='true'] { background: var(--as-raised); color: var(--as-text); box-shadow: 0 1px 2px #0003; font-weight: 500; }
.as-toggle { border: 1px solid var(--as-line); border-radius: 999px; }
.as-toggle input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit; }
.as-toggle:has(:checked) { border-color: transparent; background: color-mix(in srgb, var(--as-blue) 11%, transparent); color: var(--as-blue); }
.as-toggle:has(:checked)::before { content: '✓ ' / ''; }
.as-toggle:has(:disabled) { cursor: not-allowed; }
.as-toggle:has(:disabled:not(:checked)) { opacity: 0.5; }
.as-confirm { flex: 0 0 100%; min-width: 0; padding: 8px 10px; border-radius: 9px; background: color-mix(in srgb, var(--as-amber) 12%, transparent); color: var(--as-text); }
.as-confirm > p { flex-basis: 100%; }
.as-confirm .as-empty { padding: 0; text-align: left; }
.as-confirm .as-diff { background: var(--as-base); }

.as-badge, .as-tag, .as-count, .as-label { flex: none; padding: 1px 6px; border-radius: 5px; background: var(--as-well); color: var(--as-faint); font-size: 11px; line-height: 16px; white-space: nowrap; }
.as-label { --as-own: var(--as-tone); }
.as-badge, .as-label { background: color-mix(in srgb, var(--as-own) 15%, transparent); }
.as-badge, .as-label, .as-who { color: color-mix(in srgb, var(--as-own) 68%, var(--as-text)); font-weight: 600; }
.as-who { flex: none; }
.as-who[data-title]::after { content: attr(data-title) / ''; display: inline-block; max-width: 8em; margin-left: 4px; padding: 0 5px; overflow: hidden; border-radius: 5px; background: var(--as-well); color: var(--as-faint); font-size: 11px; font-weight: 400; line-height: 18px; text-overflow: ellipsis; vertical-align: -5px; white-space: nowrap; }
button.as-who, .as-path { text-decoration: underline color-mix(in srgb, currentColor 30%, transparent); text-underline-offset: 3px; }
:is(button.as-who, .as-path):hover { text-decoration-color: currentColor; }
.as-path { color: var(--as-text); font: var(--as-code); overflow-wrap: anywhere; }
.as-count { border-radius: 999px; background: color-mix(in srgb, var(--as-text) 9%, transparent); color: var(--as-text); font-weight: 500; }
.as-attention .as-count { background: color-mix(in srgb, var(--as-amber) 26%, transparent); }
.as-status, .as-outcome { flex: none; color: color-mix(in srgb, var(--as-tone) 76%, var(--as-text)); font-size: 12px; font-weight: 400; white-space: nowrap; }
.as-status::before { content: ''; display: inline-block; width: 6px; height: 6px; margin: 0 6px 1px 0; border-radius: 50%; background: var(--as-tone); }
`
