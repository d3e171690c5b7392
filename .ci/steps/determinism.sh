#!/usr/bin/env bash
# Plays one scripted run on every platform, and fails unless all give the same hashes.
# It also checks the oldest supported Rust, and the builds for wasm and without std.
set -euo pipefail
source .ci/tools.sh

need_debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
command -v node >/dev/null || need_debian nodejs
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
[ -d "$tools/rust-$oldest" ] ||
    micromamba create --yes --quiet --prefix "$tools/rust-$oldest" --channel conda-forge \
        "rust=$oldest" "rust-src=$oldest" \
        rust-std-wasm32-unknown-unknown rust-std-aarch64-unknown-linux-gnu

target=${CARGO_TARGET_DIR:-target}
old=$target/oldest
oldest_cargo() {
    PATH=$tools/rust-$oldest/bin:$PATH CARGO_TARGET_DIR=$old unoptimised cargo "$@"
}
native=(build -p quadrille-determinism --example report)
wasm=(rustc -p quadrille-determinism --lib --crate-type cdylib --target wasm32-unknown-unknown)
run_wasm=(node crates/quadrille-determinism/run-wasm.mjs)

cargo "${native[@]}" --release
release=$target/release/examples/report
expected=$("$release" 1 | tail -n +2)
echo "$expected"
[ "$("$release" 2 | tail -n 1)" != "$(tail -n 1 <<<"$expected")" ] ||
    fail "another seed gives the same hash"

# Runs a build on some threads. Its first line must show that it is the build that was meant.
same() {
    local build=$1 threads=$2 report
    shift 2
    report=$(RAYON_NUM_THREADS=$threads "$@" 1)
    diff <(printf '%s\n' "$build" "$expected") - <<<"$report" || fail "$build differs"
    echo "same: $build, threads: $threads"
}

for threads in 1 2; do
    same "x86_64 avx2 release" $threads "$release"
    same "x86_64 sse2 release" $threads qemu-x86_64 -cpu Nehalem "$release"
done

oldest_cargo "${native[@]}"
same "x86_64 avx2 debug" 2 "$old/debug/examples/report"

# Full optimisation would double the time of these builds.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=1
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    oldest_cargo "${native[@]}" --release --target aarch64-unknown-linux-gnu
for threads in 1 2; do
    same "aarch64 neon release" $threads qemu-aarch64 -L /usr/aarch64-linux-gnu \
        "$old/aarch64-unknown-linux-gnu/release/examples/report"
done

RUSTFLAGS="-C target-feature=+simd128" oldest_cargo "${wasm[@]}" --release
same "wasm32 simd128 release" 1 "${run_wasm[@]}" \
    "$old/wasm32-unknown-unknown/release/quadrille_determinism.wasm"

# This build has neither SIMD nor the library's `std` feature.
oldest_cargo "${wasm[@]}" --release --no-default-features
same "wasm32 portable release" 1 "${run_wasm[@]}" \
    "$old/wasm32-unknown-unknown/release/quadrille_determinism.wasm"

# A microcontroller has no std to fall back on. Building its core library is an unstable option.
RUSTC_BOOTSTRAP=1 oldest_cargo check -p quadrille --no-default-features --features serde \
    -Zbuild-std=core,alloc --target thumbv7em-none-eabihf
