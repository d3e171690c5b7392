#!/usr/bin/env bash
# Starts each reader's corpus from the test fixtures.
set -euo pipefail
cd "$(dirname "$0")"
fixtures=../crates/quadrille-maps/tests/fixtures

# Usage: seed TARGET FILE [FILE THAT IT REFERS TO]
seed() {
    mkdir -p "corpus/$1"
    {
        cat "$fixtures/$2"
        if [ $# -gt 2 ]; then
            printf '\036'
            cat "$fixtures/$3"
        fi
    } >"corpus/$1/$2"
}

seed boxes boxes.csv
seed csv room.csv
seed ldtk project.ldtk Cave.ldtkl
seed png room.png
seed text room.txt
seed tmj level.tmj
seed tmx level.tmx terrain.tsx
