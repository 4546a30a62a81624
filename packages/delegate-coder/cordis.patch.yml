- insert:
    - id: delegate-coder
      name: '@agent-sync/delegate-coder'
