name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --release

      - name: Pack the program
        if: github.ref_type == 'tag'
        run: |
          cargo build --locked --release
          name="lifeboard-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH"
          mkdir "$name" archives
          cp -r README.md LICENSE-MIT LICENSE-APACHE docs assets/fonts/OFL.txt "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/lifeboard.exe "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp target/release/lifeboard "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: lifeboard-${{ runner.os }}-${{ runner.arch }}
          path: archives
