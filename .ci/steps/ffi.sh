#!/usr/bin/env bash
# Checks that the header and the C# binding are current, and runs the C, C++ and C# programs.
set -euo pipefail
source .ci/tools.sh

need_debian g++ valgrind mono-mcs mono-runtime python3-venv
export PATH=$tools/bin:$PATH
[ -x "$tools/bin/cbindgen" ] ||
    unoptimised cargo install --quiet --locked --debug --root "$tools" cbindgen@0.29.2
if [ ! -x "$tools/python/bin/mypy" ]; then
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check 'ruff==0.14.*' 'mypy==1.*'
fi

cargo build --release -p quadrille-ffi
library=$(realpath "${CARGO_TARGET_DIR:-target}/release")
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd crates/quadrille-ffi

echo "The generated files are current"
cp -RL . "$out/fresh"
rm "$out/fresh/include/quadrille.h" "$out"/fresh/csharp/Quadrille/*.g.cs
"$out/fresh/generate.sh"
diff -r . "$out/fresh" || fail "run crates/quadrille-ffi/generate.sh, and commit the result"
"$tools/python/bin/ruff" check --no-cache csharp/generator
"$tools/python/bin/ruff" format --no-cache --check csharp/generator
"$tools/python/bin/mypy" --strict --cache-dir /dev/null csharp/generator

echo "The header declares what the library exports, and the C tests call all of it"
functions_in() { grep -ohE '\bqdr_[a-z_]+\(' "$@" | tr -d '(' | sort -u; }
nm --dynamic --defined-only --just-symbols "$library/libquadrille_ffi.so" | sort >"$out/exported"
functions_in include/quadrille.h | diff "$out/exported" -
functions_in tests/*.[ch] | diff "$out/exported" -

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

gcc -std=c11 "${flags[@]}" tests/*.c "${static[@]}" -o "$out/tests"
expect "the C interface passed" "${checked[@]}" "$out/tests"
gcc -std=c99 "${flags[@]}" examples/pairs.c "${shared[@]}" -o "$out/pairs"
expect "boxes 0 and 2 overlap" "${checked[@]}" "$out/pairs"
g++ -std=c++17 "${flags[@]}" examples/platformer.cpp "${shared[@]}" -o "$out/platformer"
expect $'took the coin\nstopped by the wall at (10.5, 3.0)' "${checked[@]}" "$out/platformer"

# Without its default references, mcs offers the binding only the core library.
mcs -noconfig -warnaserror -langversion:6 -target:library -out:"$out/Quadrille.dll" csharp/Quadrille/*.cs
mcs -warnaserror -r:"$out/Quadrille.dll" -out:"$out/tests.exe" tests/BindingTests.cs
expect "the C# binding passed" mono "$out/tests.exe"
mcs -warnaserror -r:"$out/Quadrille.dll" -out:"$out/example.exe" examples/ChunkColliders.cs
expect "BoxCollider2D offset (2, 0.5) size (4, 1)
BoxCollider2D offset (0.5, 1.5) size (1, 1)
BoxCollider2D offset (3.5, 1.25) size (1, 0.5)
boxes 0 and 2 overlap" mono "$out/example.exe"
