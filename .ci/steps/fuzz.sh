#!/usr/bin/env bash
# Lints the fuzz targets. Their seeded versions run with the workspace's tests.
set -euo pipefail
source .ci/tools.sh
cd fuzz

cargo fmt --check
# Nothing is linked, so libFuzzer itself needn't be compiled.
CUSTOM_LIBFUZZER_PATH=unused.a unoptimised cargo clippy --all-targets -- -D warnings
