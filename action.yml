name: Seedmark
description: Mark an assignment of a course, and post its report to the pull request or the commit.

inputs:
  assignment:
    description: The assignment's name.
    required: true
  course:
    description: The course's folder.
    default: .
  submissions:
    description: A folder or a platform's zip, instead of the course's submissions/<assignment>.
  student:
    description: Post this student's report, and not the class summary.
  roster:
    description: A CSV file with a repository column. Each student's report is posted to their own repository.
  fail-under:
    description: Fail, after posting, if a student's mark is under this percentage.
  token:
    description: The token that posts. With a roster, one that may write to the students' repositories.
    default: ${{ github.token }}

outputs:
  reports:
    description: The folder of the reports.
    value: ${{ steps.mark.outputs.reports }}

# Inputs reach a shell only as variables, and so are never read as code.
runs:
  using: composite
  steps:
    # This is the sandbox's outer wall. If it is missing, marking goes on and the summary says so.
    - name: Install bubblewrap
      if: ${{ runner.os == 'Linux' && runner.environment == 'github-hosted' }}
      continue-on-error: true
      shell: bash
      run: |
        if ! command -v bwrap >/dev/null; then
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
        fi
        # Ubuntu's AppArmor would deny it a user namespace.
        if grep -qs 1 /proc/sys/kernel/apparmor_restrict_unprivileged_userns; then
          sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0
        fi
    # actions/setup-node would change the Node of the caller's later steps, so PATH is changed only within each step.
    - name: Build Seedmark
      shell: bash
      run: |
        export PATH="$RUNNER_TEMP/seedmark-node/bin:$PATH"
        cd "$GITHUB_ACTION_PATH"
        bash harness/publish/assets/install-node.sh "$RUNNER_TEMP/seedmark-node"
        npm ci --include dev --no-audit --no-fund
    # Students' code runs in this step, so it is given no token.
    - name: Mark
      id: mark
      shell: bash
      env:
        ASSIGNMENT: ${{ inputs.assignment }}
        COURSE: ${{ inputs.course }}
        SUBMISSIONS: ${{ inputs.submissions }}
        ROSTER: ${{ inputs.roster }}
        FAIL_UNDER: ${{ inputs.fail-under }}
      run: |
        export PATH="$RUNNER_TEMP/seedmark-node/bin:$PATH"
        reports="$(mktemp -d "$RUNNER_TEMP/reports.XXXXXX")"
        status=0
        env -u GITHUB_TOKEN node "$GITHUB_ACTION_PATH/harness/cli/seedmark.js" grade "$ASSIGNMENT" \
          --course="$COURSE" --out="$reports" ${SUBMISSIONS:+"--submissions=$SUBMISSIONS"} \
          ${ROSTER:+"--roster=$ROSTER"} ${FAIL_UNDER:+"--fail-under=$FAIL_UNDER"} || status=$?
        # Where reports were written, they are posted before the job fails.
        [ -f "$reports/results.json" ] || exit "$status"
        printf 'reports=%s\nstatus=%s\n' "$reports" "$status" >>"$GITHUB_OUTPUT"
    - name: Post
      shell: bash
      env:
        ASSIGNMENT: ${{ inputs.assignment }}
        COURSE: ${{ inputs.course }}
        STUDENT: ${{ inputs.student }}
        ROSTER: ${{ inputs.roster }}
        REPORTS: ${{ steps.mark.outputs.reports }}
        STATUS: ${{ steps.mark.outputs.status }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        export PATH="$RUNNER_TEMP/seedmark-node/bin:$PATH"
        node "$GITHUB_ACTION_PATH/harness/cli/seedmark.js" post "$ASSIGNMENT" --to github \
          --course="$COURSE" --results="$REPORTS" ${STUDENT:+"--student=$STUDENT"} ${ROSTER:+"--roster=$ROSTER"}
        exit "$STATUS"
