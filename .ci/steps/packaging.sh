#!/usr/bin/env bash
# Packages the crates, and then uses them as a stranger would, from outside the checkout.
set -euo pipefail
source .ci/tools.sh

checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export CARGO_TARGET_DIR=$outside/target

echo "Each crate packages, and carries the licences and a readme"
# Installing the command builds the packages below, so they are not built here too.
cargo package --quiet --no-verify --allow-dirty --workspace --exclude quadrille-determinism
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$crate" -C "$outside"
done
# bevy.sh packages the plugin, which is a workspace of its own.
for folder in "$outside"/quadrille-* crates/bevy_quadrille; do
    cmp LICENSE-MIT "$folder/LICENSE-MIT"
    cmp LICENSE-APACHE "$folder/LICENSE-APACHE"
    [ -s "$folder/README.md" ] || fail "$folder has no readme"
done

cd "$outside"
# The unpacked packages stand in for a registry that has them.
packages=()
for folder in quadrille-*; do
    case ${folder%-*} in quadrille-cli | quadrille-ffi) continue ;; esac
    packages+=(--config "patch.crates-io.${folder%-*}.path='$outside/$folder'")
done
printf 'x,y,width,height\n0,0,2,2\n1,1,2,2\n9,9,1,1\n' >boxes.csv
install_and_run() {
    rm -rf installed
    unoptimised cargo install --quiet --debug --root installed "$@"
    [ "$(installed/bin/quadrille pairs boxes.csv --count)" = 1 ] || fail "expected one pair"
}

echo "The command installs from its package"
install_and_run --path quadrille-cli-* "${packages[@]}"

echo "The C library's package is whole"
unoptimised cargo check --quiet --manifest-path quadrille-ffi-*/Cargo.toml "${packages[@]}"

echo "The command installs from a git URL"
# Cargo can't fetch from a shallow clone, so the commit is put in a repository of its own.
git init --quiet repository
git -C "$checkout" archive HEAD | tar -x -C repository
git -C repository add --all
git -C repository -c user.name=CI -c user.email=ci@example.invalid commit --quiet --message Snapshot
install_and_run --locked --git "file://$outside/repository" quadrille-cli

echo "A new project runs the README's first example"
cargo new --quiet --vcs none game
cargo add --quiet --manifest-path game/Cargo.toml --path quadrille-[0-9]*
awk '/^```/ && inside { exit } inside; /^```rust/ { inside = 1 }' "$checkout/README.md" >game/src/main.rs
unoptimised cargo run --quiet --manifest-path game/Cargo.toml
