- insert:
    - id: agent-sync
      name: '@agent-sync/dsh-plugin'
