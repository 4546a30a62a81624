# Once both plugins have been added to the web profile: dsh --profile web --patch <this file>
# To keep these rows, put them in ~/.dsh/profiles/web/cordis.patch.yml in place of its `[]`.

- id: agent-sync
  config:
    participants: [codex, workbuddy]
    exclude: ['~/private/*']

- id: delegate-coder
  config:
    provider: deepseek-official
    model: deepseek-v4-flash
