#!/usr/bin/env bash
# Remakes the header and the C# binding from the Rust source: here, or in a copy of this folder.
# It needs cbindgen 0.29 (cargo install cbindgen). Usage: generate.sh [FOLDER]
set -euo pipefail
cd "$(dirname "$0")"
folder=${1:-.}

cbindgen --quiet --config cbindgen.toml --output "$folder/include/quadrille.h" src/lib.rs
cargo run --quiet --manifest-path generator/Cargo.toml -- write "$folder/csharp/Quadrille/Runtime"
