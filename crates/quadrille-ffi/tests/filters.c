// Filters with lists, contacts and distances by choice, and what is drawn for debugging.
#include "check.h"

static void lists_leave_out_colliders_and_materials(void) {
    QdrWorld *world = new_world();
    QdrTileGrid *grid;
    const QdrCollider collider = qdr_collider_default();
    const uint16_t water = 7;
    QdrId pond;
    OK(qdr_tile_grid_new(V(1, 1), &grid));
    OK(qdr_tile_grid_set(grid, CELL(0, 0), TILE(SOLID)));
    OK(qdr_tile_grid_set(grid, CELL(0, 1), (QdrTile){QDR_TILE_SOLID, water}));
    OK(qdr_world_insert_tiles(world, grid, &collider, &pond));
    const QdrId balls[] = {insert_ball(world, 0.5f, 2.5f), 0, insert_ball(world, 0.5f, 4)};

    QdrFilter filter = {0};
    QdrHit hit;
    QdrGap gap;
    QdrContact contacts[2];
    QdrFoundTile found[2];
    size_t count;
    OK(qdr_filter_ignore_materials(&filter, &water, 1));
    OK(qdr_world_distance(world, NULL, pond, balls[2], &gap));
    CHECK(gap.found && gap.distance == 1);
    OK(qdr_world_distance(world, &filter, balls[2], pond, &gap));
    CHECK(gap.distance == 2);
    OK(qdr_world_contacts_of_with(world, &filter, balls[0], contacts, 2, &count));
    CHECK(count == 1 && contacts[0].b == balls[2]);
    OK(qdr_filter_exclude_all(&filter, balls, 3));
    OK(qdr_query_cast_ray(world, &filter, V(0.5f, 9), V(0, -9), &hit));
    CHECK(hit.id == pond && near(hit.point, 0.5f, 1));
    FAILS(qdr_filter_exclude_all(&filter, NULL, 3), QDR_ERROR_NULL_POINTER, "ids is null");

    OK(qdr_query_cells_at_point(world, NULL, V(0.5f, 1.5f), found, 2, &count));
    CHECK(count == 1 && found[0].tile.material == water);
    OK(qdr_query_cells_within(world, &filter, V(2, 1), 1.5f, found, 2, &count));
    CHECK(count == 1 && found[0].cell.y == 0);
    OK(qdr_query_cells_touching(world, NULL, balls[0], found, 2, &count));
    CHECK(count == 1 && found[0].cell.y == 1);
    OK(qdr_world_set_layers(world, pond, 2));
    OK(qdr_world_contacts_between(world, 1, 2, contacts, 2, &count));
    CHECK(count == 1 && contacts[0].a == pond && contacts[0].depth == 0.5f);
    qdr_tile_grid_free(grid);
    qdr_world_free(world);
}

static void a_world_is_drawn_and_counted(void) {
    const QdrAabb view = {{-9, -9}, {9, 9}};
    QdrWorld *world = new_world();
    QdrShape *square;
    QdrDebugLine lines[64];
    QdrStats stats;
    size_t count;
    OK(qdr_shape_rect(2, 2, &square));
    QdrId id = insert(world, square, AT(0, 0));
    OK(qdr_world_set_rotation(world, id, qdr_rotation_degrees(45)));
    OK(qdr_world_set_fixed(world, id, true));
    OK(qdr_world_shape_lines(world, view, lines, 64, &count));
    CHECK(count == 4 && lines[0].kind == QDR_LINE_FIXED && fabsf(lines[0].from.x * lines[0].from.y) < 0.01f);
    insert_ball(world, 2, 0);
    OK(qdr_world_set_method_with(world, QDR_METHOD_QUADTREE, (QdrTuning){.node_capacity = 1}));
    OK(qdr_world_contact_lines(world, 1, lines, 64, &count));
    CHECK(count > 0 && lines[0].kind == QDR_LINE_CONTACT);
    OK(qdr_world_index_lines(world, view, lines, 64, &count));
    CHECK(count > 0 && lines[0].kind == QDR_LINE_INDEX);
    OK(qdr_world_stats(world, &stats));
    OK(qdr_world_count(world, &count));
    CHECK(count == 2 && stats.items == 2 && stats.pairs == 1 && stats.method == QDR_METHOD_QUADTREE);
    qdr_world_free(world);

    QdrBoxIndex *index;
    bool is_blocked;
    OK(qdr_box_index_new(&index));
    OK(qdr_box_index_set_method_with(index, QDR_METHOD_QUADTREE, (QdrTuning){.node_capacity = 1, .max_depth = 1}));
    OK(qdr_box_index_rebuild(index, (QdrAabb[]){{{0, 0}, {1, 1}}, {{1, 1}, {2, 2}}, {{98, 98}, {99, 99}}}, 3));
    OK(qdr_box_index_cast_ray_any(index, V(-1, 0.5f), V(2, 0), &is_blocked));
    OK(qdr_box_index_stats(index, &stats));
    OK(qdr_box_index_count(index, &count));
    CHECK(is_blocked && count == 3 && stats.items == 3 && stats.depth == 1);
    qdr_box_index_free(index);
}

static _Thread_local size_t asked_here;

static bool count_the_call(void *context, QdrId id, uint64_t tag) {
    (void)context, (void)id, (void)tag;
    return ++asked_here;
}

static void many_points_are_asked_about_at_once(void) {
    QdrWorld *world = new_world();
    const QdrId west = insert_ball(world, -9, 0), east = insert_ball(world, 9, 0);
    const QdrVec2 points[] = {{7, 0}, {0, 50}, {-7, 0}};
    QdrWithin within[2];
    QdrPointNearest nearest[3];
    size_t count;
    OK(qdr_query_within_each(world, NULL, points, 3, 2, within, 2, &count));
    CHECK(count == 2 && within[0].id == east && within[1].point == 2 && within[1].id == west);
    OK(qdr_query_k_nearest_each(world, NULL, points, 3, 1, 20, nearest, 3, &count));
    CHECK(count == 2 && nearest[1].point == 2 && nearest[1].nearest.distance == 1);

    enum { BULLETS = 20000 };
    static QdrBullet bullets[BULLETS];
    static QdrBulletHit hits[BULLETS];
    for (int i = 0; i < BULLETS; i++) bullets[i].delta = V(20, 0);
    OK(qdr_query_cast_bullets(world, &(QdrFilter){.predicate = count_the_call}, bullets, BULLETS, hits, BULLETS, &count));
    CHECK(count == BULLETS && hits[BULLETS - 1].bullet == BULLETS - 1 && asked_here >= BULLETS);
    qdr_world_free(world);
}

void test_filters(void) {
    many_points_are_asked_about_at_once();
    lists_leave_out_colliders_and_materials();
    a_world_is_drawn_and_counted();
}
