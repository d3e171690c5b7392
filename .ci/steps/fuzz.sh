#!/usr/bin/env bash
# Lints the fuzz targets. Their seeded versions run with the workspace's tests.
set -euo pipefail
source .ci/tools.sh
cd fuzz

cargo fmt --check
unoptimised cargo clippy --all-targets -- -D warnings
