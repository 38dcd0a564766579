# The tests that need only Go, on each system, and then that system's release archive as a newcomer would use it.
# .ci/run is the full check, which also needs game data.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CGO_ENABLED: "0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Let Chromium make its sandbox, and tests their namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Keep temporary folders on the checkout's drive, so that a relative path leads to it
        if: runner.os == 'Windows'
        run: printf 'TMP=%s\nTEMP=%s\n' "$RUNNER_TEMP" "$RUNNER_TEMP" >> "$GITHUB_ENV"
      - run: go vet ./...
      - run: go test -timeout 30m ./...
      - name: Build the archive, and use it outside the checkout
        run: |
          go run ./release -o "$RUNNER_TEMP/dist" "$(go env GOOS)/$(go env GOARCH)"
          (cd "$RUNNER_TEMP/dist" && if [ "$RUNNER_OS" = Windows ]; then unzip -q ./*.zip; else tar xf ./*.tar.gz; fi)
          go run ./bench/installed -go "$RUNNER_TEMP"/dist/temblor-*/
