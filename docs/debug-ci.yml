# Runs `whytrail debug` when the workflow named CI fails on a branch, and pushes the fix to that branch.
# Copy it to .github/workflows/. It needs whytrail as a dev dependency, the files of `whytrail init` committed,
# and the secret ANTHROPIC_API_KEY. Without a fix, the Debug step fails, and result.json in the artifact says why.
# Every failing test in the log must pass after the fix, so two unrelated failures may end without one.
#
# - A fork's code must never run here: workflow_run has your secrets, whoever set it off. Do not widen the `if`,
#   or move the job to pull_request_target.
# - --trust runs code that a model wrote. So that job's token can only read, and is not left in the checkout. The job
#   that can write runs none of the project's code. If one job may do both, --push replaces the bundle and the second job.
# - That code can read the model's key, so give the key a spending limit.
# - The branch's name reaches the shell as a variable, never as part of the script.
# - It cannot loop: a push with the workflow's token starts no workflow, so rerun CI yourself. The push fails if the
#   branch has moved.
name: Debug a failure
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
permissions: {}
concurrency: debug-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
env:
  BRANCH: ${{ github.event.workflow_run.head_branch }}
  FAILED_SHA: ${{ github.event.workflow_run.head_sha }}
jobs:
  debug:
    if: >-
      github.event.workflow_run.conclusion == 'failure' &&
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.head_repository.full_name == github.repository &&
      github.event.workflow_run.head_branch != github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions: { contents: read, actions: read }
    steps:
      - uses: actions/checkout@v4
        with: { ref: "${{ env.FAILED_SHA }}", fetch-depth: 0, persist-credentials: false }
      - name: Read the failure
        env:
          GH_TOKEN: ${{ github.token }}
          RUN_ID: ${{ github.event.workflow_run.id }}
        run: gh run view "$RUN_ID" --log-failed > "$RUNNER_TEMP/ci.log"
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci && npm install -g @anthropic-ai/claude-code
      - name: Debug
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          git checkout -B "$BRANCH"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          mkdir "$RUNNER_TEMP/out"
          npx --no-install whytrail debug - --mode pipeline --repro "npm test" --trust \
            --max-minutes 20 --max-cost 5 < "$RUNNER_TEMP/ci.log" > "$RUNNER_TEMP/out/result.json"
          git bundle create "$RUNNER_TEMP/out/fix.bundle" "$FAILED_SHA..HEAD"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: debug, path: "${{ runner.temp }}/out" }
  push:
    needs: debug
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v4
        with: { ref: "${{ env.FAILED_SHA }}" }
      - uses: actions/download-artifact@v4
        with: { name: debug, path: "${{ runner.temp }}/out" }
      - run: |
          git fetch "$RUNNER_TEMP/out/fix.bundle" HEAD
          git push origin "FETCH_HEAD:refs/heads/$BRANCH"
