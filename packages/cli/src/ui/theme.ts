export const THEME = `
html { color-scheme: light dark; background: light-dark(#fff, #16181c); }
html[data-theme='light'] { color-scheme: light; }
html[data-theme='dark'] { color-scheme: dark; }
body { margin: 0; font-family: system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif; }
main { display: flex; height: 100dvh; }
.as-root {
  --as-text: light-dark(#15181d, #eceef2); --as-soft: light-dark(#4a515c, #bcc2cc); --as-faint: light-dark(#6b7380, #9098a5);
  --as-line: light-dark(#e0e3e8, #31353d); --as-base: light-dark(#fff, #16181c); --as-raised: light-dark(#fff, #32363f); --as-hover: light-dark(#eef0f3, #292d34);
  --as-blue: light-dark(#2c62e0, #7ba4ff); --as-green: light-dark(#18934b, #45c47c); --as-red: light-dark(#dc2f36, #ff7075); --as-amber: light-dark(#d98206, #f0aa3c);
  --as-primary: var(--as-text); --as-on-primary: var(--as-base);
  --as-mono: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; --as-covered: 0px;
}
`
