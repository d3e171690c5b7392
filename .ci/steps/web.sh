#!/usr/bin/env bash
# Packs the npm package, and uses it from a new project outside the checkout: in Node, under Vite
# and from a plain script. Then plays the playground in Chromium.
set -euo pipefail
source .ci/tools.sh

need_debian chromium xz-utils
# C and C# are held to what this prints. After ffi.sh, it is already built.
checksums=$(cargo run --quiet --release -p quadrille-ffi --example scene)

# The playground needs a newer Rust than the library does.
[ -x "$tools/web/bin/wasm-opt" ] ||
    micromamba create --yes --quiet --prefix "$tools/web" --channel conda-forge \
        rust=1.96.0 rust-std-wasm32-unknown-unknown binaryen
export PATH=$tools/web/bin:$PATH

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export PROJECT=$outside/game SITE=$outside/site
cd web

cargo fmt --all --check
npm ci --silent --no-audit --no-fund
# Linting as part of the builds saves going through everything a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
npm pack --silent --pack-destination "$outside"
npm run --silent lint

cp -R test/project "$PROJECT"
cp -R test/node "$PROJECT/test"
tsc=$PWD/node_modules/.bin/tsc
(
    cd "$PROJECT"
    echo '{ "name": "game", "private": true, "type": "module" }' >package.json
    npm install --silent --no-audit --no-fund "$outside"/quadrille-*.tgz
    "$tsc" --strict --noEmit --module nodenext --target es2022 --lib es2022 types.ts
    node --test test/*.test.js
    node --input-type=module --eval 'import { play } from "./play.js"; console.log(play())' |
        diff <(echo "$checksums") - || fail "the scene's checksums differ from Rust's"
)

PROFILE=quick ../playground/web/build.sh "$SITE"
node --test --test-concurrency=1 test/browser/*.test.js
