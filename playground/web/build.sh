#!/usr/bin/env bash
# Builds the playground into a folder of static files: the one named, or playground/target/site.
# It needs Rust's target wasm32-unknown-unknown. PROFILE=quick builds sooner, and runs slower.
set -euo pipefail
playground=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$playground/target}
site=${1:-$playground/target/site}
profile=${PROFILE:-web}

RUSTFLAGS="-C target-feature=+simd128" cargo rustc --manifest-path "$playground/Cargo.toml" \
    --target-dir "$target" --target wasm32-unknown-unknown --profile "$profile" \
    --no-default-features --lib --crate-type cdylib
cargo run --manifest-path "$playground/../web/bindgen/Cargo.toml" -- \
    "$target/wasm32-unknown-unknown/$profile/quadrille_playground.wasm" "$site" playground
rm "$site/playground.d.ts" "$site/playground_bg.wasm.d.ts"
sed "s/WASM_BYTES/$(($(wc -c <"$site/playground_bg.wasm")))/" "$playground/web/index.html" >"$site/index.html"
echo "The playground is in $site. To try it: python3 -m http.server --directory '$site'"
