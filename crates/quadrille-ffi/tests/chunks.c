// Grids are streamed by chunk, measured and split.
#include "check.h"

static QdrTileChunk *ground(int rows) {
    static QdrTile tiles[QDR_CHUNK_SIZE * QDR_CHUNK_SIZE];
    for (int i = 0; i < QDR_CHUNK_SIZE * QDR_CHUNK_SIZE; i++) {
        tiles[i] = i / QDR_CHUNK_SIZE < rows ? TILE(SOLID) : TILE(EMPTY);
    }
    QdrTileChunk *chunk;
    FAILS(qdr_tile_chunk_new(tiles, 9, &chunk), QDR_ERROR_BAD_ARGUMENT, "4096");
    OK(qdr_tile_chunk_new(tiles, QDR_CHUNK_SIZE * QDR_CHUNK_SIZE, &chunk));
    return chunk;
}

static void a_world_tells_which_chunks_were_dug(void) {
    QdrWorld *world = new_world();
    QdrTileGrid *drawn, *now;
    QdrTileChunk *chunk = ground(2), *dug;
    const QdrCollider collider = qdr_collider_default();
    QdrId id;
    QdrCell keys[3];
    QdrCellArea area;
    QdrTile tile;
    size_t count;
    OK(qdr_tile_grid_new(V(1, 1), &drawn));
    OK(qdr_tile_grid_new(V(5, 5), &now));
    OK(qdr_world_insert_tiles(world, drawn, &collider, &id));
    for (int x = -1; x < 2; x++) OK(qdr_world_insert_chunk(world, id, CELL(x, 0), chunk));
    OK(qdr_world_take_changed_chunks(world, id, keys, 3, &count));
    OK(qdr_world_copy_tiles_into(world, id, drawn));

    OK(qdr_world_fill_circle_area(world, id, V(-9.5f, 1.5f), 0.4f, TILE(EMPTY), &area));
    CHECK(area.x <= -10 && area.width < 4 && qdr_tile_chunk_of(CELL(area.x, area.y)).x == -1);
    CHECK(qdr_world_take_changed_chunks(world, id, NULL, 0, &count) == QDR_ERROR_SHORT_BUFFER);
    OK(qdr_world_remove_chunk(world, id, CELL(1, 0)));
    OK(qdr_world_take_changed_chunks(world, id, keys, 3, &count));
    CHECK(count == 2 && keys[0].x == -1 && keys[1].x == 1);
    OK(qdr_world_take_changed_chunks(world, id, NULL, 0, &count));
    OK(qdr_world_copy_tiles_into(world, id, now));
    OK(qdr_tile_grid_diff_chunks(now, drawn, keys, 3, &count));
    CHECK(count == 2 && keys[0].x == -1 && keys[1].x == 1);
    OK(qdr_tile_grid_copy(drawn, now));
    OK(qdr_tile_grid_diff_chunks(now, drawn, NULL, 0, &count));

    OK(qdr_world_copy_chunk(world, id, CELL(-1, 0), &dug));
    OK(qdr_tile_chunk_get(dug, CELL(-10, 1), &tile));
    CHECK(tile.form == QDR_TILE_EMPTY);
    QdrMassProperties mass;
    OK(qdr_world_set_tile_polygon(world, id, CELL(-10, 1), 0, (QdrVec2[]){{0, 0}, {1, 0}, {0, 0.5f}}, 3));
    OK(qdr_world_tile_mass_properties(world, id, &mass));
    CHECK(fabsf(mass.area - 255.25f) < 0.01f);
    qdr_tile_chunk_free(dug);
    qdr_tile_chunk_free(chunk);
    qdr_tile_grid_free(drawn);
    qdr_tile_grid_free(now);
    qdr_world_free(world);
}

static void a_grid_is_measured_and_split(void) {
    QdrTileGrid *grid, *island;
    QdrTileChunk *chunk = ground(1), *copy;
    QdrCell cell;
    QdrCellArea area;
    QdrAabb aabb;
    QdrMassProperties mass;
    QdrCellTile tiles[3];
    uint64_t cells;
    size_t count;
    OK(qdr_tile_grid_new(V(2, 2), &grid));
    OK(qdr_tile_grid_insert_chunk(grid, CELL(3, 3), chunk));
    OK(qdr_tile_grid_copy_chunk(grid, CELL(3, 3), &copy));
    OK(qdr_tile_grid_remove_chunk(grid, CELL(3, 3)));
    OK(qdr_tile_grid_insert_chunk(grid, CELL(0, 0), copy));
    OK(qdr_tile_grid_chunks(grid, &cell, 1, &count));
    OK(qdr_tile_grid_count(grid, &cells));
    OK(qdr_tile_grid_mass_properties(grid, &mass));
    CHECK(count == 1 && cell.x == 0 && cells == 64 && mass.area == 256 && near(mass.center, 64, 1));
    OK(qdr_tile_grid_cell_at(grid, V(7, 1), &cell));
    OK(qdr_tile_grid_cell_aabb(grid, cell, &aabb));
    CHECK(cell.x == 3 && near(aabb.max, 8, 2));

    OK(qdr_tile_grid_fill_circle_area(grid, V(7, 1), 0.5f, TILE(EMPTY), &area));
    OK(qdr_tile_grid_split_islands(grid, &area, &count));
    CHECK(count == 1);
    OK(qdr_tile_grid_take_island(grid, &island));
    OK(qdr_tile_grid_tiles(island, tiles, 3, &count));
    OK(qdr_tile_grid_aabb(island, &aabb));
    OK(qdr_tile_grid_cell_bounds(grid, &area));
    CHECK(count == 3 && tiles[2].cell.x == 2 && near(aabb.max, 6, 2) && area.x == 4 && area.width == 60);
    qdr_tile_grid_free(island);
    FAILS(qdr_tile_grid_take_island(grid, &island), QDR_ERROR_BAD_ARGUMENT, "no island");
    qdr_tile_chunk_free(chunk);
    qdr_tile_chunk_free(copy);
    qdr_tile_grid_free(grid);
}

void test_chunks(void) {
    a_world_tells_which_chunks_were_dug();
    a_grid_is_measured_and_split();
}
