name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: ["20", "lts/*"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      HUSKY: "0"
      WHYTRAIL_TEST_REBUILD: "1"
    steps:
      - name: Allow long paths
        if: runner.os == 'Windows'
        run: git config --system core.longpaths true
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
          cache-dependency-path: |
            package-lock.json
            e2e/agents/clis/package-lock.json
      - name: Install the npm that package.json names
        run: npm install --global "$(node -p 'require("./package.json").packageManager')"
      # codex's sandbox needs them, and Ubuntu's AppArmor policy forbids them.
      - name: Allow user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # On Linux, npm test installs these itself. Git for Windows brings gpg.
      - name: Install pre-commit
        if: runner.os != 'Linux'
        run: pipx install pre-commit
      - name: Install gpg
        if: runner.os == 'macOS'
        run: command -v gpg || brew install gnupg
      - run: npm test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}-${{ strategy.job-index }}
          path: e2e/test-results
          if-no-files-found: ignore
