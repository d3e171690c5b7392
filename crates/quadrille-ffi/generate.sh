#!/usr/bin/env bash
# Remakes the header from the Rust source, and the C# binding from the header.
# It needs Python 3.11 and cbindgen 0.29 (cargo install cbindgen).
set -euo pipefail
cd "$(dirname "$0")"

cbindgen --quiet --config cbindgen.toml --output include/quadrille.h src/lib.rs
python3 -B csharp/generator/main.py include/quadrille.h csharp/Quadrille
