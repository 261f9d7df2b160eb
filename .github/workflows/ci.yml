name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# Two runs at once could each post a first comment.
concurrency: ci-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: '20.20'
      - uses: mamba-org/setup-micromamba@v2
      - name: Let bubblewrap make a user namespace
        run: sudo sysctl -qew kernel.apparmor_restrict_unprivileged_userns=0
      - name: Check everything
        run: .ci/run

  samples:
    runs-on: ubuntu-latest
    permissions:
      contents: write # to comment on a commit
      pull-requests: write
    strategy:
      fail-fast: false
      matrix:
        include:
          - { assignment: coin-strip, student: s007 }
          - { assignment: coin-strip-game, student: s007 }
          - { assignment: coin-strip-tests, student: s007 }
          - { assignment: grid-game, student: s007 }
          - { assignment: grid-game-page, student: s004 }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Mark the samples, and post the class summary
        id: samples
        uses: ./
        with:
          assignment: ${{ matrix.assignment }}
      - name: Post one sample's report
        env:
          ASSIGNMENT: ${{ matrix.assignment }}
          STUDENT: ${{ matrix.student }}
          REPORTS: ${{ steps.samples.outputs.reports }}
          GITHUB_TOKEN: ${{ github.token }}
        run: node harness/cli/seedmark.js post "$ASSIGNMENT" --to github --results "$REPORTS" --student "$STUDENT" --release
      - uses: actions/upload-artifact@v6
        with:
          name: reports-${{ matrix.assignment }}
          path: ${{ steps.samples.outputs.reports }}
