#!/usr/bin/env bash
# Lints the benchmarks, and holds the exact tests between shapes equal to parry's.
set -euo pipefail
source .ci/tools.sh
cd bench

cargo fmt --check
# Linting as part of the build saves going through all the peers a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
unoptimised cargo build --all-targets
unoptimised cargo test --test parry_oracle
