name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The README's commands need no more than this: the install brings Node 24.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npx -y pnpm@12 install --frozen-lockfile
      - run: npx -y pnpm@12 check
      - run: npx -y pnpm@12 test
      - run: npx -y pnpm@12 dist
      - run: npx -y pnpm@12 -s start demo

  workflows:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
      - uses: docker://rhysd/actionlint:1.7.12

  end-to-end:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: node:20-bookworm
      # For the tests' loopback-only network, and the agents' own sandboxes.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
