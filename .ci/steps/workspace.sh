#!/usr/bin/env bash
# Tests, lints and documents the library and the crates of its workspace.
set -euo pipefail

cargo fmt --all --check
cargo test --no-fail-fast -- --include-ignored
cargo clippy --all-targets -- -D warnings
cargo clippy -p quadrille --no-default-features -- -D warnings
cargo doc --no-deps
