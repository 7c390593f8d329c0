# Runs the Rust tests on Linux, macOS and Windows. A tag such as v0.3.0 also gets a release, with a
# binary for each system and the page.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast

  package:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # A binary needs at least the glibc that it was built with, so this is an old Ubuntu.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x86_64 }
          - { os: macos-15, target: aarch64-apple-darwin, name: macos-arm64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, name: macos-x86_64 }
          # With the C runtime linked in, players need no Visual C++ redistributable.
          - { os: windows-2025, target: x86_64-pc-windows-msvc, name: windows-x86_64, rustflags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: moonsnake-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo install --locked --path . --target "$TARGET" --root installed
      - name: Check the binary
        run: |
          test "$(installed/bin/moonsnake --version)" = "moonsnake ${GITHUB_REF_NAME#v}"
          installed/bin/moonsnake verify replays
      - name: Make the archive
        run: |
          mkdir "$PACKAGE" dist
          cp installed/bin/* README.md CHANGELOG.md LICENSE NOTICES.txt "$PACKAGE"
          cp -R docs "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - name: Export the page
        if: runner.os == 'Linux'
        run: installed/bin/moonsnake export -o dist/moonsnake.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/
          if-no-files-found: error

  release:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md, in each archive, lists what is new."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
