# For a DSH that does not read preset folders (0.1.7 and later): dsh --profile web --patch <this file>
- insert:
    - id: delegate-coder
      name: ./plugin.mjs
