#!/usr/bin/env bash
# Checks that the header and the C# binding are current and whole, and runs the C, C++ and C# programs.
set -euo pipefail
source .ci/tools.sh

need_debian g++ valgrind mono-mcs mono-runtime
export PATH=$tools/bin:$PATH
[ -x "$tools/bin/cbindgen" ] ||
    unoptimised cargo install --quiet --locked --debug --root "$tools" cbindgen@0.29.2
if ! dotnet=$(command -v dotnet); then
    # Debian has no .NET SDK.
    dotnet=$tools/dotnet/lib/dotnet/dotnet
    [ -x "$dotnet" ] || micromamba create --yes --quiet --prefix "$tools/dotnet" --channel conda-forge 'dotnet-sdk=10'
fi
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

cargo build --release -p quadrille-ffi --lib --example scene
library=$(realpath "${CARGO_TARGET_DIR:-target}/release")
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd crates/quadrille-ffi

echo "The generated files are current"
runtime=csharp/Quadrille/Runtime
cp -R --parents include "$runtime" "$out"
rm "$out/include/quadrille.h" "$out/$runtime"/*.g.cs
./generate.sh "$out"
{ diff -r include "$out/include" && diff -r "$runtime" "$out/$runtime"; } ||
    fail "run crates/quadrille-ffi/generate.sh, and commit the result"
(cd generator && cargo fmt --check && cargo clippy --quiet -- -D warnings)

echo "C has the library's public calls and fields"
cargo run --quiet --manifest-path generator/Cargo.toml -- twins

echo "The header and C# declare what the library exports, and the C tests call all of it"
functions_in() { grep -ohE '\bqdr_[a-z_]+\(' "$@" | tr -d '(' | sort -u; }
nm --dynamic --defined-only --just-symbols "$library/libquadrille_ffi.so" | sort >"$out/exported"
functions_in include/quadrille.h | diff "$out/exported" -
functions_in tests/*.[ch] | diff "$out/exported" -
functions_in --exclude Native.g.cs "$runtime"/*.cs | diff <(grep -vx qdr_version "$out/exported") -

# Runs a program, and compares what it prints.
expect() {
    local expected=$1
    shift
    "$@" | tee "$out/printed"
    [ "$(cat "$out/printed")" = "$expected" ] || fail "expected: $expected"
}
checked=(valgrind --quiet --error-exitcode=1 --leak-check=full
    --show-leak-kinds=definite --errors-for-leak-kinds=definite)
flags=(-g -Wall -Wextra -Wconversion -pedantic -Werror -Iinclude)
static=("$library/libquadrille_ffi.a" -lpthread -ldl -lm)
shared=(-L "$library" -lquadrille_ffi)
export LD_LIBRARY_PATH=$library
checksums=$("$library/examples/scene")

gcc -std=c11 "${flags[@]}" tests/*.c "${static[@]}" -o "$out/tests"
expect "the C interface passed" "${checked[@]}" "$out/tests"
gcc -std=c11 "${flags[@]}" tests/scene/scene.c "${shared[@]}" -o "$out/scene"
expect "$checksums" "${checked[@]}" "$out/scene"
gcc -std=c99 "${flags[@]}" examples/pairs.c "${shared[@]}" -o "$out/pairs"
expect "boxes 0 and 2 overlap" "${checked[@]}" "$out/pairs"
g++ -std=c++17 "${flags[@]}" examples/platformer.cpp "${shared[@]}" -o "$out/platformer"
expect $'took the coin\nstopped by the wall at (10.5, 3.0)' "${checked[@]}" "$out/platformer"

# The C# programs load the library from the Unity package.
csharp/build-package.sh
LD_LIBRARY_PATH=$(dirname "$PWD"/csharp/Quadrille/Plugins/Linux/*/libquadrille_ffi.so)
# Without its default references, mcs offers the binding only the core library.
mcs -noconfig -warnaserror -unsafe -langversion:6 -target:library -out:"$out/Quadrille.dll" "$runtime"/*.cs
"$dotnet" build tests/Programs.csproj --verbosity quiet --disable-build-servers --artifacts-path "$out/net" --output "$out/net/bin"

# Usage: expect_of_csharp EXPECTED FILE
expect_of_csharp() {
    mcs -warnaserror -r:"$out/Quadrille.dll" -out:"$out/program.exe" "$2"
    expect "$1" mono "$out/program.exe"
    expect "$1" "$dotnet" "$out/net/bin/Programs.dll" "$(basename "$2" .cs)"
}
expect_of_csharp "the C# binding passed" tests/BindingTests.cs
expect_of_csharp "$checksums" tests/scene/Scene.cs
expect_of_csharp "BoxCollider2D offset (2, 0.5) size (4, 1)
BoxCollider2D offset (0.5, 1.5) size (1, 1)
BoxCollider2D offset (3.5, 1.25) size (1, 0.5)
boxes 0 and 2 overlap" examples/ChunkColliders.cs
