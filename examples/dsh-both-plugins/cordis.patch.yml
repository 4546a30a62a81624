# For ~/.dsh/profiles/web/cordis.patch.yml, once both plugins have been added to that profile.

- id: agent-sync
  config:
    participants: [codex, workbuddy]
    exclude: ['~/private/*']

- id: delegate-coder
  config:
    provider: deepseek-official
    model: deepseek-v4-flash
