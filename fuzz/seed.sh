#!/usr/bin/env bash
# Starts each reader's corpus from the test fixtures, and that of saved worlds from the committed one.
set -euo pipefail
cd "$(dirname "$0")"
fixtures=../crates/quadrille-maps/tests/fixtures

# Usage: seed TARGET FILE [FILES THAT IT REFERS TO, in the order that exercise.rs gives]
seed() {
    local target=$1 first=$2 other
    shift 2
    mkdir -p "corpus/$target"
    {
        cat "$fixtures/$first"
        for other in "$@"; do
            printf '\036'
            cat "$fixtures/$other"
        done
    } >"corpus/$target/$(basename "$first")"
}

seed boxes boxes.csv
seed csv room.csv
seed ldtk project.ldtk Cave.ldtkl
seed png room.png
seed text room.txt
seed tmj level.tmj
seed tmx level.tmx terrain.tsx

project=game/game.tiled-project
seed ldtk game/entities.ldtk
seed tmj game/room_2_1.tmj terrain.tsx $project
seed tmx game/hall.tmx terrain.tsx $project
seed tiled_world game/game.world terrain.tsx $project game/hall.tmx game/room_2_1.tmj
for file in "$fixtures"/misread/*.{csv,ldtk,tmx}; do
    seed "${file##*.}" "misread/$(basename "$file")"
done

mkdir -p corpus/save
cp ../crates/quadrille/tests/saving/format-*.bin corpus/save
