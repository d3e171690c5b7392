// Tile grids, alone and in a world, against answers worked out on paper.
#include "check.h"

static QdrTileGrid *new_grid(void) {
    QdrTileGrid *grid;
    OK(qdr_tile_grid_new(V(1, 1), &grid));
    return grid;
}

static void each_form_has_the_corners_that_its_name_says(void) {
    const QdrVec2 centres[] = {
        {0.25f, 0.5f}, {0.75f, 0.5f}, {0.5f, 0.25f}, {0.5f, 0.75f},
        {0.333f, 0.333f}, {0.667f, 0.333f}, {0.333f, 0.667f}, {0.667f, 0.667f},
    };
    QdrTileGrid *grid = new_grid();
    QdrVec2 points[QDR_MAX_TILE_POINTS];
    QdrTile tile;
    size_t count;
    for (QdrTileForm form = QDR_TILE_SOLID; form < QDR_TILE_POLYGON; form++) {
        OK(qdr_tile_grid_set(grid, CELL(-3, 70), (QdrTile){form, 9}));
        OK(qdr_tile_grid_get(grid, CELL(-3, 70), &tile));
        CHECK(tile.form == form && tile.material == 9);
        OK(qdr_tile_grid_points(grid, CELL(-3, 70), points, QDR_MAX_TILE_POINTS, &count));
        QdrVec2 mean = {0, 0};
        for (size_t i = 0; i < count; i++) {
            mean = V(mean.x + points[i].x / (float)count, mean.y + points[i].y / (float)count);
        }
        QdrVec2 centre = form < QDR_TILE_HALF_MIN_X ? V(0.5f, 0.5f) : centres[form - QDR_TILE_HALF_MIN_X];
        CHECK(near(mean, centre.x, centre.y));
    }
    OK(qdr_tile_grid_set_polygon(grid, CELL(0, 0), 4, (QdrVec2[]){{0, 0}, {1, 0}, {0.5f, 1}}, 3));
    OK(qdr_tile_grid_get(grid, CELL(0, 0), &tile));
    CHECK(tile.form == QDR_TILE_POLYGON && tile.material == 4);
    FAILS(qdr_tile_grid_set(grid, CELL(0, 0), tile), QDR_ERROR_BAD_ARGUMENT, "set_polygon");
    QdrCell cell;
    OK(qdr_tile_grid_polygons(grid, &(QdrExport){.flags = QDR_EXPORT_ONE_CHUNK, .chunk = {-1, 1}}, &cell, 1, &count));
    CHECK(count == 1 && cell.x == -3 && cell.y == 70);
    OK(qdr_tile_grid_cell_size(grid, points));
    CHECK(near(points[0], 1, 1));
    qdr_tile_grid_free(grid);
}

static void each_merge_gives_its_own_number_of_rectangles(void) {
    // A bar along x with one tile below its middle, which misleads a greedy merge.
    const QdrTile o = TILE(EMPTY), X = TILE(SOLID), ice = {QDR_TILE_SOLID, 5};
    const QdrTile tiles[] = {o, X, o, X, X, ice};
    const size_t expected[] = {2, 3, 4, 4};
    QdrTileGrid *grid = new_grid();
    QdrTileRect rects[4];
    size_t count;
    FAILS(qdr_tile_grid_set_area(grid, AREA(0, 0, 3, 3), tiles, 6), QDR_ERROR_BAD_ARGUMENT, "9 cells");
    OK(qdr_tile_grid_set_area(grid, AREA(-8, 4, 3, 2), tiles, 6));
    for (QdrMerge merge = QDR_MERGE_MINIMUM; merge <= QDR_MERGE_CELL; merge++) {
        OK(qdr_tile_grid_rects(grid, &(QdrExport){.merge = merge}, rects, 4, &count));
        uint32_t area = 0;
        for (size_t i = 0; i < count; i++) area += rects[i].width * rects[i].height;
        CHECK(count == expected[merge] && area == 4);
    }
    OK(qdr_tile_grid_rects(grid, &(QdrExport){.flags = QDR_EXPORT_BY_MATERIAL}, rects, 4, &count));
    CHECK(count == 3 && rects[2].tile.material == 5 && rects[2].x == -6 && rects[2].y == 5);
    qdr_tile_grid_free(grid);
}

static void a_hole_has_an_outline_and_a_short_buffer_loses_no_chunk(void) {
    QdrTileGrid *grid = new_grid();
    OK(qdr_tile_grid_fill_rect(grid, AREA(62, 0, 3, 3), TILE(SOLID)));
    QdrCell chunks[2];
    size_t count, holes = 0, ends = 0;
    CHECK(qdr_tile_grid_take_changed_chunks(grid, chunks, 1, &count) == QDR_ERROR_SHORT_BUFFER);
    OK(qdr_tile_grid_fill_circle(grid, V(63.5f, 1.5f), 0.5f, TILE(EMPTY)));
    OK(qdr_tile_grid_take_changed_chunks(grid, chunks, 2, &count));
    CHECK(count == 2 && chunks[0].x == 0 && chunks[1].x == 1);
    OK(qdr_tile_grid_take_changed_chunks(grid, NULL, 0, &count));
    QdrOutlinePoint points[8];
    OK(qdr_tile_grid_outlines(grid, NULL, points, 8, &count));
    for (size_t i = 0; i < count; i++) holes += points[i].is_hole, ends += points[i].is_last;
    CHECK(count == 8 && holes == 4 && ends == 2 && points[3].is_last);
    qdr_tile_grid_free(grid);
}

static void a_grid_in_a_world_is_hit_dug_and_split(void) {
    QdrWorld *world = new_world();
    QdrTileGrid *grid = new_grid(), *copy;
    QdrCollider collider = qdr_collider_default();
    QdrId level, islands[2];
    OK(qdr_world_insert_tiles(world, grid, &collider, &level));
    OK(qdr_world_fill_rect(world, level, AREA(0, 0, 20, 1), (QdrTile){QDR_TILE_SOLID, 3}));
    OK(qdr_world_set_tile_area(world, level, AREA(2, 1, 1, 1), &TILE(ONE_WAY_MAX_Y), 1));
    QdrHit hit;
    OK(qdr_query_cast_ray(world, NULL, V(2.5f, 5), V(0, -8), &hit));
    CHECK(hit.has_cell && hit.cell.x == 2 && hit.cell.y == 1 && hit.one_way);
    OK(qdr_query_cast_ray(world, &(QdrFilter){.flags = QDR_FILTER_IGNORE_ONE_WAY}, V(2.5f, 5), V(0, -8), &hit));
    CHECK(hit.fraction == 0.5f && hit.material == 3);

    QdrFoundTile found[4];
    QdrShape *dot;
    size_t count;
    OK(qdr_query_cells_in_aabb(world, NULL, (QdrAabb){{4.5f, 0}, {5.5f, 3}}, found, 4, &count));
    CHECK(count == 2 && found[1].id == level && found[1].cell.x == 5 && found[1].tile.material == 3);
    OK(qdr_shape_circle(0, &dot));
    OK(qdr_query_cells_overlapping(world, NULL, dot, AT(2.5f, 1.5f), found, 4, &count));
    CHECK(count == 1 && found[0].tile.form == QDR_TILE_ONE_WAY_MAX_Y);

    OK(qdr_world_copy_tiles(world, level, &copy));
    OK(qdr_world_set_tile(world, level, CELL(17, 0), TILE(EMPTY)));
    OK(qdr_world_split_islands(world, level, &AREA(17, 0, 1, 1)));
    OK(qdr_world_last_islands(world, islands, 2, &count));
    QdrTile tile;
    OK(qdr_world_tile(world, islands[0], CELL(18, 0), &tile));
    CHECK(count == 1 && tile.form == QDR_TILE_SOLID);
    OK(qdr_world_set_tiles(world, level, copy));
    OK(qdr_world_fill_circle(world, level, V(5.5f, 0.5f), 0.5f, TILE(EMPTY)));
    OK(qdr_world_split_islands(world, level, NULL));
    OK(qdr_world_tile(world, level, CELL(17, 0), &tile));
    CHECK(tile.form == QDR_TILE_SOLID);
    OK(qdr_world_tile(world, level, CELL(0, 0), &tile));
    CHECK(tile.form == QDR_TILE_EMPTY);

    QdrId ball = insert(world, dot, AT(0, 9));
    FAILS(qdr_world_tile(world, ball, CELL(0, 0), &tile), QDR_ERROR_WRONG_KIND, "grid");
    FAILS(qdr_world_set_tile(world, ball, CELL(0, 0), tile), QDR_ERROR_WRONG_KIND, "grid");
    qdr_tile_grid_free(grid);
    qdr_tile_grid_free(copy);
    qdr_world_free(world);
}

void test_tiles(void) {
    each_form_has_the_corners_that_its_name_says();
    each_merge_gives_its_own_number_of_rectangles();
    a_hole_has_an_outline_and_a_short_buffer_loses_no_chunk();
    a_grid_in_a_world_is_hit_dug_and_split();
}
