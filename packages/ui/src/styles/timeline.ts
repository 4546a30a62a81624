export const TIMELINE = `
.as-axis { position: sticky; top: 44px; z-index: 5; height: 20px; overflow: clip; overflow-clip-margin: 20px; border-inline: 22px solid transparent; background: var(--as-base); color: var(--as-faint); font-size: 11px; font-variant-numeric: tabular-nums; }
.as-axis span { position: absolute; translate: -50%; white-space: nowrap; }
.as-lane { display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; padding: 9px 12px; border-top: 1px solid var(--as-line); }
.as-lane:nth-child(n + 9) { content-visibility: auto; contain-intrinsic-size: auto 86px; }
.as-heading { display: flex; align-items: center; gap: 8px; border-radius: 4px; }
.as-heading strong { overflow: hidden; font-weight: 500; text-overflow: ellipsis; white-space: nowrap; }
.as-heading:enabled:hover strong { color: var(--as-blue); }
.as-session .as-heading { flex-wrap: wrap; gap: 2px 8px; }
.as-track { padding: 0 10px; border-radius: 7px; background: color-mix(in srgb, var(--as-text) 3%, transparent); }
.as-track > div { position: relative; isolation: isolate; height: 36px; }
.as-track > div > * { position: absolute; }
.as-tick { inset-block: 0; border-left: 1px solid var(--as-well); }
.as-turn { inset-block: 0; box-sizing: content-box; margin-left: -9px; padding: 0 9px; border-radius: 7px; background: color-mix(in srgb, var(--as-own) 14%, var(--as-base)); }
.as-cut { inset-block: 0; background: repeating-linear-gradient(135deg, var(--as-line) 0 1px, transparent 1px 6px); }

.as-glyph { position: relative; flex: none; width: 12px; height: 12px; }
.as-mark { top: 1px; z-index: 1; width: 14px; height: 13px; margin-left: -7px; border-radius: 4px; }
:is(.as-glyph, .as-mark)::before { content: ''; position: absolute; inset: 0; width: 5px; height: 5px; margin: auto; border-radius: 50%; background: var(--as-faint); }
:is(.as-glyph, .as-mark)[data-kind='prompt']::before { width: 7px; height: 7px; border-radius: 1.5px; background: var(--as-text); rotate: 45deg; }
:is(.as-glyph, .as-mark)[data-kind='answer']::before { box-sizing: border-box; width: 9px; height: 9px; border: 2px solid var(--as-text); background: var(--as-base); }
:is(.as-glyph, .as-mark)[data-kind='note']::before { width: 8px; height: 8px; border-radius: 4px 4px 4px 0; background: var(--as-soft); }
:is(.as-glyph, .as-mark)[data-kind='turn']::before { width: 9px; height: 9px; border-radius: 2px; background: var(--as-tone, var(--as-faint)); }
:is(.as-glyph, .as-mark)[data-kind='edit']::before { width: 3px; height: 10px; border-radius: 1.5px; background: var(--as-own, var(--as-soft)); }
:is(.as-glyph, .as-mark)[data-kind='edit']:is([data-outcome='failed'], [data-outcome='denied'])::before { background: var(--as-tone); }
:is(.as-glyph, .as-mark)[data-kind='command']::before { width: auto; height: 5px; border-radius: 3px; background: var(--as-tone, var(--as-faint)); }
.as-mark[data-kind='edit'] { top: 14px; width: 8px; height: 12px; margin-left: -4px; }
.as-mark[data-kind='command'] { top: 26px; min-width: 6px; height: 10px; margin-left: -2px; }
.as-root .as-mark[data-kind='command'][data-outcome='unknown']::before { background: repeating-linear-gradient(90deg, var(--as-faint) 0 6px, transparent 6px 10px); }
.as-mark[data-outcome='denied'] { z-index: 2; }
.as-mark[data-outcome='failed'] { z-index: 3; }
.as-mark:is(:hover, :focus-visible) { z-index: 4; box-shadow: 0 0 0 1.5px var(--as-blue); background: var(--as-base); }
`
