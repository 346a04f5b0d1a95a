#!/usr/bin/env bash
# Lints, builds and tests all of web/. It needs `npm ci` in tests/clients, and in MOKUMADO the native
# program of the same commit. With QUICK=1 the engine has one geometry, and builds far sooner.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target=wasm32-unknown-unknown
# Without `rustup target add`, conda-forge has a compiler with this target.
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    micromamba create -q -y -p "$scratch/rust" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0
    PATH=$scratch/rust/bin:$PATH
fi
# That may be another compiler than the native build's, so the two keep their files apart.
export CARGO_TARGET_DIR=$PWD/web/engine/target

cargo fmt --check --manifest-path web/engine/Cargo.toml
cargo clippy --locked --manifest-path web/engine/Cargo.toml --lib --target $target -- -D warnings
node web/build.mjs

tsc=tests/clients/node_modules/.bin/tsc
$tsc -p web
$tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2023 --lib es2023,webworker web/site/service-worker.js
node --test tests/clients/package.test.js tests/clients/site.test.js
