# DSH's own standard preset, without its other ways to delegate.
- id: standard
  name: ./delegate-coder.mjs
  config:
    extends: standard

# delegate_coding and set_coding_model. The plugin never rewrites this file, so settings are safe here.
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
