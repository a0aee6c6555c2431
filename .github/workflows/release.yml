name: Release

on:
  push:
    tags: ["v*"]
  # A run that is started by hand builds the downloads, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux program needs a glibc as new as the one that it was built with.
          - { system: linux, runner: ubuntu-latest, container: "buildpack-deps:jammy" }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.targets }}
      - name: Check that the tag names the version in Cargo.toml
        if: github.event_name == 'push'
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo install --locked cargo-packager@0.11.8
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: scripts/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/downloads
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum lifeboard-* > SHA256SUMS
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          source="$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" lifeboard-* SHA256SUMS --verify-tag \
            --title "Lifeboard ${GITHUB_REF_NAME#v}" \
            --notes "[How to install it]($source/README.md#download), and [what to change when you upgrade]($source/CHANGELOG.md)."
