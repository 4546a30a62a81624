name: Release

# While main has changesets, this keeps a pull request open that applies them.
# Merging it makes a GitHub release with every tarball and the preset. Nothing goes to a package registry.
on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --global pnpm@12
      - run: pnpm install --frozen-lockfile

      - id: changesets
        uses: changesets/action@v2
        with:
          version-script: pnpm release:version
          commit-message: Set the next version
          pr-title: Release

      - id: next
        name: Find a version that has no release yet
        if: steps.changesets.outputs.has-changesets == 'false'
        run: |
          tag=v$(node --print "require('./packages/cli/package.json').version")
          git show-ref --quiet --verify "refs/tags/$tag" || echo "tag=$tag" >> "$GITHUB_OUTPUT"

      - name: Test and build
        if: steps.next.outputs.tag
        run: |
          pnpm check
          pnpm test
          pnpm dist
          (cd dist && zip --recurse-paths dual-ai.zip dual-ai)
          pnpm --silent release:notes > dist/notes.md

      - name: Publish
        if: steps.next.outputs.tag
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ steps.next.outputs.tag }}
        run: gh release create "$TAG" --target "$GITHUB_SHA" --notes-file dist/notes.md dist/*.tgz dist/dual-ai.zip
