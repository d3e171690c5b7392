#!/usr/bin/env bash
# Lints the benchmarks, and holds the exact tests between shapes equal to parry's.
set -euo pipefail
cd bench

cargo fmt --check
cargo clippy --all-targets -- -D warnings
cargo doc --no-deps
cargo test --test '*'
