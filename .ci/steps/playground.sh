#!/usr/bin/env bash
# Lints the playground, and drives its controls. The tests need no display.
set -euo pipefail
cd playground

cargo fmt --check
cargo test
cargo clippy --all-targets -- -D warnings
cargo doc --no-deps
