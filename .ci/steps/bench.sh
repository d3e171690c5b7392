#!/usr/bin/env bash
# Lints the benchmarks, and holds the exact tests between shapes equal to parry's.
set -euo pipefail
source .ci/tools.sh
cd bench

cargo fmt --check
# Linting as part of the build saves going through all the peers a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
# These are all its targets. The programs have no unit tests, so they needn't be built twice.
unoptimised cargo build --bins --examples --test parry_oracle
unoptimised cargo test --test parry_oracle
