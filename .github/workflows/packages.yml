# Builds the installer of each system, installs it as a user would, and runs test/installed/smoke.ts on it.
name: Packages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: packages-${{ github.ref }}
  cancel-in-progress: true

jobs:
  platforms:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm run install:packages
      - run: npm run check:platforms

  package:
    strategy:
      fail-fast: false
      matrix:
        # macos-15 is Apple silicon.
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm run package

      - name: Install the deb
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y ./release/skein-*.deb
      - name: Install from the dmg, and verify the signature
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/skein-*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/skein"
          ditto "$RUNNER_TEMP/skein/Skein.app" /Applications/Skein.app
          codesign --verify --deep --strict --verbose /Applications/Skein.app
      - name: Run the setup program
        if: runner.os == 'Windows'
        shell: pwsh
        run: exit (Start-Process (Get-Item release/skein-*.exe).FullName -ArgumentList '/S' -Wait -PassThru).ExitCode

      - name: Smoke test
        run: node scripts/with-display.ts node test/installed/smoke.ts
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: skein-${{ matrix.os }}
          compression-level: 0
          retention-days: 7
          path: |
            release/skein-*
            test-results/installed.png
