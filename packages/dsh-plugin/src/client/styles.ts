// Colours and fonts are DSH's own variables, so the tab follows its theme.
export const THEME = `
.as-root {
  --as-text: var(--dsw-alias-label-primary); --as-soft: var(--dsw-alias-label-secondary); --as-faint: var(--dsw-alias-label-tertiary);
  --as-line: var(--dsw-alias-border-l2); --as-base: var(--dsw-alias-bg-base); --as-raised: var(--dsw-alias-button-elevated-fill); --as-hover: var(--dsw-alias-interactive-bg-hover);
  --as-blue: var(--dsw-alias-state-business-primary); --as-green: var(--dsw-alias-state-success-primary);
  --as-red: var(--dsw-alias-state-error-primary); --as-amber: var(--dsw-alias-state-warn-primary);
  --as-primary: var(--dsw-alias-button-primary-fill); --as-on-primary: var(--dsw-alias-label-primary-foreground);
  --as-mono: var(--ds-font-family-code), monospace; --as-covered: var(--dsh-composer-height, 152px);
}
.as-mode {
  box-sizing: border-box; width: 100%; max-width: var(--dsh-composer-card-max-width); margin: 0 auto; padding: 0 16px;
  color: var(--dsw-alias-label-secondary); font-size: 12px; line-height: 20px; overflow-wrap: anywhere;
}
.as-mode p { width: fit-content; margin: 2px 0; padding: 2px 10px; border-radius: 12px; background: color-mix(in srgb, var(--as-tone) 13%, var(--dsw-alias-bg-base)); --as-tone: var(--dsw-alias-state-business-primary); }
.as-mode p[data-private] { --as-tone: var(--dsw-alias-state-warn-primary); }
.as-mode p[role='alert'] { --as-tone: var(--dsw-alias-state-error-primary); }
.as-mode strong { color: var(--dsw-alias-label-primary); font-weight: 500; }
`
