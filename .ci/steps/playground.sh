#!/usr/bin/env bash
# Lints the playground, and drives its controls. The tests need no display.
set -euo pipefail
cd playground

cargo fmt --check
# Linting as part of the build saves going through all of eframe a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo test --all-targets --no-default-features \
    --config profile.dev.package.quadrille.opt-level=1 \
    --config profile.dev.package.quadrille-scenes.opt-level=1
