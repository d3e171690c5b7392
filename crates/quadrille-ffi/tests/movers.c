// Movers from zeroed settings, previews, and crowds.
#include "check.h"

static void a_zeroed_mover_climbs_a_gentle_slope(void) {
    QdrWorld *world = new_world();
    QdrShape *ramp;
    OK(qdr_shape_from_points(QDR_POINTS_CONVEX, (QdrVec2[]){{-50, -9}, {50, -9}, {50, 9}}, 3, &ramp));
    QdrId ground = insert(world, ramp, AT(0, 0)), hero = insert_ball(world, 0, 2);
    const QdrMover mover = {.up = {0, 1}};
    const QdrMove fall = {.delta = {0, -3}};
    QdrMoved foreseen, moved;
    QdrHit hit;
    size_t count;
    OK(qdr_world_preview_move(world, hero, &fall, &mover, &foreseen));
    OK(qdr_world_preview_hits(world, hero, &fall, &mover, &hit, 1, &count));
    OK(qdr_world_move_with(world, hero, &fall, &mover, &moved));
    CHECK(count == 1 && hit.id == ground && hit.fraction > 0.3f);
    CHECK(moved.grounded && foreseen.pose.position.y == moved.pose.position.y);
    for (int i = 0; i < 20; i++) OK(qdr_world_move_by(world, hero, V(0.5f, -0.1f), &mover, &moved));
    CHECK(moved.grounded && moved.pose.position.x > 9 && moved.pose.position.y > 2.5f);
    qdr_world_free(world);
}

static void a_crowd_parts_and_stops_at_a_wall(void) {
    QdrWorld *world = new_world();
    QdrShape *wall;
    OK(qdr_shape_rect(2, 10, &wall));
    insert(world, wall, AT(5, 0));
    const QdrId ids[] = {insert_ball(world, 0, 0), insert_ball(world, -0.5f, 20), insert_ball(world, 0.5f, 20)};
    const QdrVec2 deltas[] = {{9, 1}, {0, 0}, {0, 0}};
    QdrVec2 positions[3];
    size_t count;
    CHECK(qdr_world_move_crowd(world, ids, deltas, 3, positions, 2, &count) == QDR_ERROR_SHORT_BUFFER && count == 3);
    OK(qdr_world_move_crowd_with(world, ids, deltas, 3, (QdrCrowdOptions){.rounds = 8}, positions, 3, &count));
    CHECK(near(positions[0], 3, 1) && near(positions[1], -1, 20) && near(positions[2], 1, 20));
    CHECK(qdr_world_move_crowd(world, (QdrId[]){ids[0], ids[0]}, deltas, 2, positions, 3, &count) != QDR_OK && count == 0);
    qdr_world_free(world);
}

static void a_mover_rides_a_belt_under_a_roof_and_cannot_stand_up(void) {
    QdrWorld *world = new_world();
    QdrShape *slab, *tall, *low;
    OK(qdr_shape_rect(40, 2, &slab));
    OK(qdr_world_set_surface_speed(world, insert(world, slab, AT(0, -1)), 2));
    OK(qdr_shape_rect(4, 1, &slab));
    insert(world, slab, AT(5, 2));
    OK(qdr_shape_rect(1, 2, &tall));
    OK(qdr_shape_rect(1, 1, &low));
    const QdrId hero = insert_ball(world, 0, 1);
    const QdrMover mover = {.up = {0, 1}, .time_step = 0.5f};
    QdrMoved moved;
    bool fits;
    OK(qdr_world_change_shape(world, hero, low, &mover, &fits));
    for (int i = 0; i < 6; i++) OK(qdr_world_move_by(world, hero, V(0, -0.1f), &mover, &moved));
    CHECK(fits && near(moved.pose.position, 5, 0.5f));
    OK(qdr_world_has_room(world, hero, tall, &mover, &fits));
    CHECK(!fits);
    qdr_shape_free(tall);
    qdr_shape_free(low);
    qdr_world_free(world);
}

void test_movers(void) {
    a_mover_rides_a_belt_under_a_roof_and_cannot_stand_up();
    a_crowd_parts_and_stops_at_a_wall();
    a_zeroed_mover_climbs_a_gentle_slope();
}
