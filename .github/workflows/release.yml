name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: stable

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      # One system's failure must not hold back the others' binaries.
      fail-fast: false
      matrix:
        include:
          # Linux binaries are built in an old container, so that they ask for no newer C library
          # than glibc 2.28, whatever the runner has.
          - { os: ubuntu-latest, name: linux-x86_64, target: x86_64-unknown-linux-gnu, container: "quay.io/pypa/manylinux_2_28_x86_64" }
          - { os: ubuntu-24.04-arm, name: linux-arm64, target: aarch64-unknown-linux-gnu, container: "quay.io/pypa/manylinux_2_28_aarch64" }
          # The Intel binary is built on Apple silicon, and checked there under Rosetta.
          - { os: macos-latest, name: macos-x86_64, target: x86_64-apple-darwin }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      NAME: mokumado-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Install rustup, which the container lacks
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - if: matrix.name == 'macos-x86_64'
        run: softwareupdate --install-rosetta --agree-to-license
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo install --locked --path . --root built --target "$TARGET"
      - name: Check that it searches as on every other system
        run: |
          signature=$(built/bin/mokumado bench --signature)
          grep -F "$signature" tests/integration/cli.rs
      - name: Pack it
        run: |
          mkdir "$NAME"
          cp -r built/bin/* README.md LICENSE configs docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$NAME.zip" "$NAME"; else tar czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: mokumado-${{ matrix.name }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: node web/build.mjs
      - name: Check that it searches as on every other system
        run: |
          signature=$(node --input-type=module -e 'import { createEngine } from "./web/dist/package/node.js"; console.log(await createEngine().signature())')
          grep -F "signature: $signature" tests/integration/cli.rs
      - name: Pack the npm package and the site
        run: |
          npm pack ./web/dist/package
          tar czf mokumado-site.tar.gz -C web/dist site
      - uses: actions/upload-artifact@v4
        with:
          name: mokumado-web
          path: mokumado-*gz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist/site

  publish:
    needs: [build, web]
    # It publishes whatever was built. Running a failed job again adds that job's files.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: mokumado-*
          merge-multiple: true
      - run: sha256sum mokumado-* >SHA256SUMS
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" mokumado-* SHA256SUMS --clobber

  # docs/guide/browser.md says how to switch this on.
  pages:
    needs: web
    if: vars.PUBLISH_PAGES == 'true'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
