# Marks every assignment and posts the class summaries. Keep this repository private: it holds the reference.
name: Mark

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:
    inputs:
      send:
        description: Name an assignment to send each student's report to their repository in roster.csv
        type: string

permissions:
  contents: write # to comment on a commit
  pull-requests: write

# Two runs at once could each post a first comment. A new run cancels the one that waits in its group, so each send
# has a group of its own, which no push enters.
concurrency: ${{ inputs.send && format('send-{0}', inputs.send) || format('mark-{0}', github.ref) }}

jobs:
  mark:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # This is the sandbox's outer wall. If it is missing, marking goes on and the summary says so.
      - name: Install bubblewrap
        if: ${{ runner.os == 'Linux' && runner.environment == 'github-hosted' }}
        continue-on-error: true
        run: |
          if ! command -v bwrap >/dev/null; then
            sudo apt-get update -qq
            sudo apt-get install -y -qq bubblewrap
          fi
          # Ubuntu's AppArmor would deny it a user namespace.
          if grep -qs 1 /proc/sys/kernel/apparmor_restrict_unprivileged_userns; then
            sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0
          fi
      - name: Install Seedmark
        run: npm install
      # Students' code runs in this step, so it is given no token.
      - name: Mark
        id: mark
        run: |
          if [ -f roster.csv ]; then set -- --roster roster.csv; fi
          npx --no-install seedmark grade "$@"
      - name: Post the class summaries
        if: ${{ !cancelled() && steps.mark.outcome != 'skipped' && !inputs.send }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          for results in reports/*/results.json; do
            [ -f "$results" ] || continue
            npx --no-install seedmark post "$(basename "$(dirname "$results")")" --to github
          done
      - name: Send the students their reports
        if: ${{ inputs.send }}
        env:
          ASSIGNMENT: ${{ inputs.send }}
          # A secret of yours: a token that may write to the students' repositories.
          GITHUB_TOKEN: ${{ secrets.STUDENT_REPOSITORIES_TOKEN }}
        run: npx --no-install seedmark post "$ASSIGNMENT" --to github --roster roster.csv
      - name: Keep the reports
        if: ${{ !cancelled() && github.event.repository.private }}
        uses: actions/upload-artifact@v6
        with:
          name: reports
          path: reports/
          if-no-files-found: ignore
