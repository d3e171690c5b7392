#!/usr/bin/env bash
# Builds the native library, and puts it in the Unity package.
# Usage: build-package.sh [RUST TARGET]...   With none, it builds for this machine.
set -euo pipefail
cd "$(dirname "$0")"
plugins=$PWD/Quadrille/Plugins
built=$(cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
host=$(rustc --print host-tuple)

for target in "${@:-$host}"; do
    flags=()
    # iOS and WebGL link the library into the player, and WebGL has no threads.
    case $target in
    x86_64-*-linux-gnu) folder=Linux/x86_64 file=libquadrille_ffi.so ;;
    aarch64-*-linux-gnu) folder=Linux/ARM64 file=libquadrille_ffi.so ;;
    x86_64-*-windows-*) folder=Windows/x86_64 file=quadrille_ffi.dll ;;
    aarch64-*-windows-*) folder=Windows/ARM64 file=quadrille_ffi.dll ;;
    x86_64-apple-darwin) folder=macOS/x86_64 file=libquadrille_ffi.dylib ;;
    aarch64-apple-darwin) folder=macOS/ARM64 file=libquadrille_ffi.dylib ;;
    aarch64-linux-android) folder=Android/arm64-v8a file=libquadrille_ffi.so ;;
    armv7-linux-androideabi) folder=Android/armeabi-v7a file=libquadrille_ffi.so ;;
    aarch64-apple-ios) folder=iOS file=libquadrille_ffi.a ;;
    wasm32-unknown-emscripten) folder=WebGL file=libquadrille_ffi.a flags=(--no-default-features) ;;
    *)
        echo "error: $target is not a target that Unity loads plugins for" >&2
        exit 1
        ;;
    esac
    from=$built/release
    if [ "$target" != "$host" ]; then
        from=$built/$target/release
        flags+=(--target "$target")
    fi
    cargo build --release -p quadrille-ffi ${flags[@]+"${flags[@]}"}
    mkdir -p "$plugins/$folder"
    cp "$from/$file" "$plugins/$folder/"
    echo "wrote $plugins/$folder/$file"
done
