// Bad arguments give a code and a message, and change nothing.
#include "check.h"

static void a_null_pointer_is_named(QdrWorld *world, QdrId id) {
    const QdrMover mover = qdr_mover_default(V(0, 1));
    QdrMoved moved;
    size_t count = 9;
    FAILS(qdr_world_new(NULL), QDR_ERROR_NULL_POINTER, "out is null");
    FAILS(qdr_world_step(NULL, 1), QDR_ERROR_NULL_POINTER, "world is null");
    FAILS(qdr_world_copy(NULL, NULL), QDR_ERROR_NULL_POINTER, "target is null");
    FAILS(qdr_world_copy(world, NULL), QDR_ERROR_NULL_POINTER, "source is null");
    FAILS(qdr_world_ids(world, NULL, 4, &count), QDR_ERROR_NULL_POINTER, "out is null");
    CHECK(count == 0);
    FAILS(qdr_world_ids(world, NULL, 0, NULL), QDR_ERROR_NULL_POINTER, "count is null");
    FAILS(qdr_world_set_positions(world, &id, NULL, 1), QDR_ERROR_NULL_POINTER, "positions is null");
    OK(qdr_world_set_positions(world, NULL, NULL, 0));
    FAILS(qdr_world_set_shape(world, id, NULL), QDR_ERROR_NULL_POINTER, "shape is null");
    FAILS(qdr_world_move_by(world, id, V(1, 0), NULL, &moved), QDR_ERROR_NULL_POINTER, "mover is null");
    FAILS(qdr_world_move_by(world, id, V(1, 0), &mover, NULL), QDR_ERROR_NULL_POINTER, "out is null");
    FAILS(qdr_box_index_pairs_with(NULL, NULL, NULL, 0, &count), QDR_ERROR_NULL_POINTER, "index is null");
    FAILS(qdr_tile_grid_rects(NULL, NULL, NULL, 0, &count), QDR_ERROR_NULL_POINTER, "grid is null");
    qdr_world_free(NULL);
    qdr_shape_free(NULL);
    qdr_tile_grid_free(NULL);
    qdr_box_index_free(NULL);
}

static void a_stale_id_never_names_another_collider(QdrWorld *world, QdrId id) {
    QdrId removed = insert_ball(world, 50, 0);
    OK(qdr_world_remove(world, removed));
    insert_ball(world, 50, 0);
    const QdrId stale[] = {removed, 0, UINT64_MAX};
    for (int i = 0; i < 3; i++) {
        bool is_here;
        QdrPose pose;
        QdrHit hit;
        OK(qdr_world_contains(world, stale[i], &is_here));
        CHECK(!is_here);
        FAILS(qdr_world_remove(world, stale[i]), QDR_ERROR_STALE_ID, "no collider");
        FAILS(qdr_world_pose(world, stale[i], &pose), QDR_ERROR_STALE_ID, "no collider");
        FAILS(qdr_query_cast_collider(world, NULL, stale[i], V(1, 0), &hit), QDR_ERROR_STALE_ID, "no collider");
        const QdrId ids[] = {id, stale[i]};
        const QdrVec2 positions[] = {{7, 7}, {8, 8}};
        FAILS(qdr_world_set_positions(world, ids, positions, 2), QDR_ERROR_STALE_ID, "no collider");
    }
}

static void bad_numbers_and_unknown_constants_are_refused(QdrWorld *world, QdrId id) {
    QdrShape *shape;
    FAILS(qdr_shape_circle(-1, &shape), QDR_ERROR_BAD_ARGUMENT, "radius is -1");
    CHECK(shape == NULL);
    const QdrVec2 dart[] = {{0, 0}, {4, 0}, {1, 1}, {0, 4}};
    FAILS(qdr_shape_from_points(QDR_POINTS_CONVEX, dart, 4, &shape), QDR_ERROR_BAD_SHAPE, "point 2");
    FAILS(qdr_shape_from_points(99, dart, 4, &shape), QDR_ERROR_BAD_ARGUMENT, "kind is 99");
    FAILS(qdr_shape_from_points(QDR_POINTS_CHAIN, dart, (size_t)-1, &shape), QDR_ERROR_BAD_ARGUMENT, "points");
    FAILS(qdr_world_set_method(world, 99), QDR_ERROR_BAD_ARGUMENT, "method is 99");
    FAILS(qdr_world_set_position(world, id, V(NAN, 0)), QDR_ERROR_BAD_ARGUMENT, "position.x is NaN");
    FAILS(qdr_world_set_pose(world, id, (QdrPose){{1, 1}, {NAN, 0}}), QDR_ERROR_BAD_ARGUMENT, "NaN");

    QdrCollider collider = {.tag = 1};
    QdrHit hit;
    OK(qdr_shape_circle(1, &shape));
    FAILS(qdr_world_insert_shape(world, shape, &collider, &id), QDR_ERROR_BAD_ARGUMENT, "default");
    collider = qdr_collider_default();
    collider.reserved[14] = 1;
    FAILS(qdr_world_insert_shape(world, shape, &collider, &id), QDR_ERROR_BAD_ARGUMENT, "collider.reserved");
    FAILS(qdr_query_cast_ray(world, &(QdrFilter){.flags = 64}, V(0, 0), V(1, 0), &hit), QDR_ERROR_BAD_ARGUMENT, "filter.flags");
    qdr_shape_free(shape);
}

void test_errors(void) {
    QdrWorld *world = new_world();
    QdrId id = insert_ball(world, 2, 3);
    a_null_pointer_is_named(world, id);
    a_stale_id_never_names_another_collider(world, id);
    bad_numbers_and_unknown_constants_are_refused(world, id);
    QdrPose pose;
    size_t count;
    OK(qdr_world_pose(world, id, &pose));
    CHECK(near(pose.position, 2, 3));
    CHECK(qdr_world_ids(world, NULL, 0, &count) == QDR_ERROR_SHORT_BUFFER && count == 2);
    qdr_world_free(world);
}
