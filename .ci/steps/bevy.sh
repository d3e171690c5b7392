#!/usr/bin/env bash
# Lints, tests and packages the Bevy plugin, and runs its examples.
set -euo pipefail
cd crates/bevy_quadrille

cargo fmt --check
# Linting as part of the build saves going through all of Bevy a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo test --all-features
printed=$(cargo run --all-features --example platformer)
echo "$printed"
grep -q "took a coin" <<<"$printed"
grep -q "dug out cell" <<<"$printed"
printed=$(cargo run --all-features --example quarry)
echo "$printed"
grep -q "a crate landed" <<<"$printed"
grep -q "a piece landed" <<<"$printed"

# Verifying the package would build much of Bevy again, with other features.
cargo package --no-verify --allow-dirty \
    --config "patch.crates-io.quadrille.path='$(realpath ../quadrille)'" \
    --config "patch.crates-io.quadrille-maps.path='$(realpath ../quadrille-maps)'"
