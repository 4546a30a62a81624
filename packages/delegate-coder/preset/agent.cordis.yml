# DSH's own standard preset, without its other ways to delegate.
- id: standard
  name: ./delegate-coder.mjs
  config:
    extends: standard

# The tools. Settings can stand here, or in delegate-coder/settings.json under DSH's home, which wins.
- id: delegate-coder
  name: ./delegate-coder.mjs
  config:
    # provider: xiaomi
    # model: mimo-v2.5
    # maxTokens: 65536
    # maxRepairs: 2
    # maxSteps: 80
    # timeoutMs: 1800000
    # acceptanceTimeoutMs: 300000
