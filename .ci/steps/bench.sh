#!/usr/bin/env bash
# Lints the benchmarks, and holds the exact tests between shapes equal to parry's.
set -euo pipefail
source .ci/tools.sh
cd bench

cargo fmt --check
unoptimised cargo clippy --all-targets -- -D warnings
unoptimised cargo doc --no-deps
unoptimised cargo test --test parry_oracle
