name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runners, so that the binaries ask for an old C library.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-arm64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-15, name: macos-arm64 }
          - { os: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: mokumado-${{ matrix.name }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo install --locked --path . --root built
      - name: Check that it searches as on every other system
        run: |
          signature=$(built/bin/mokumado bench --signature)
          grep -F "$signature" tests/cli.rs
      - name: Pack it
        run: |
          mkdir "$NAME"
          cp -r built/bin/* README.md LICENSE configs docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$NAME.zip" "$NAME"; else tar czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum mokumado-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" mokumado-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
