# Runs the questions' examples on every push. Passing them is not a mark: marking runs more tests.
name: Precheck

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  precheck:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install Seedmark
        run: npm install
      - name: Run the examples
        run: npm test
