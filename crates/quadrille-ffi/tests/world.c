// Colliders, touches, queries and motion, against answers worked out on paper.
#include "check.h"

static void shapes_have_the_bounds_expected(void) {
    QdrWorld *world = new_world();
    QdrId id = insert_ball(world, 0, 0);
    const QdrVec2 points[] = {{0, 0}, {3, 0}, {0, 2}};
    QdrShape *shapes[9];
    for (QdrPointsKind kind = 0; kind < 4; kind++) OK(qdr_shape_from_points(kind, points, 3, &shapes[kind]));
    OK(qdr_shape_rect(6, 4, &shapes[4]));
    OK(qdr_shape_capsule(V(0, 0), V(2, 1), 1, &shapes[5]));
    OK(qdr_shape_scaled(shapes[0], V(0.5f, 0.25f), &shapes[6]));
    OK(qdr_shape_rounded(shapes[6], 1.5f, &shapes[7]));
    const QdrShape *parts[] = {shapes[6], shapes[6]};
    const QdrPose poses[] = {AT(0, 0), {{3, 0.5f}, qdr_rotation_degrees(90)}};
    OK(qdr_shape_compound(parts, poses, 2, &shapes[8]));
    for (int i = 0; i < 9; i++) {
        QdrAabb box;
        OK(qdr_world_set_shape(world, id, shapes[i]));
        qdr_shape_free(shapes[i]);
        OK(qdr_world_aabb(world, id, &box));
        CHECK(i == 6 ? near(box.max, 1.5f, 0.5f) : near(box.max, 3, 2));
    }
    qdr_world_free(world);
}

static void settings_come_back_and_can_be_inserted_again(void) {
    QdrWorld *world = new_world();
    QdrId id = insert_ball(world, 0, 0);
    QdrCollider read, copy, plain = qdr_collider_default();
    plain.pose.rotation.cosine = 1;
    OK(qdr_world_collider(world, id, &read));
    CHECK(memcmp(&read, &plain, sizeof read) == 0);
    OK(qdr_world_set_pose(world, id, (QdrPose){{1, 2}, qdr_rotation_degrees(90)}));
    OK(qdr_world_set_tag(world, id, 7));
    OK(qdr_world_set_layers(world, id, 2));
    OK(qdr_world_set_mask(world, id, 4));
    OK(qdr_world_set_fixed(world, id, true));
    OK(qdr_world_set_sensor(world, id, true));
    OK(qdr_world_set_enabled(world, id, false));
    OK(qdr_world_set_one_way(world, id, V(0, 1)));
    OK(qdr_world_set_velocity(world, id, V(3, 4)));
    OK(qdr_world_set_mass(world, id, 5));
    OK(qdr_world_set_bounciness(world, id, 0.5f));
    OK(qdr_world_collider(world, id, &read));
    CHECK(read.tag == 7 && read.layers == 2 && read.mask == 4 && read.mass == 5 && read.bounciness == 0.5f);
    CHECK(read.flags == (QDR_COLLIDER_FIXED | QDR_COLLIDER_SENSOR | QDR_COLLIDER_DISABLED));
    CHECK(near(read.one_way, 0, 1) && near(read.velocity, 3, 4) && read.pose.rotation.sine == 1);
    CHECK(fabsf(qdr_rotation_to_radians(qdr_rotation_radians(1)) - 1) < 1e-6f);

    QdrShape *shape;
    OK(qdr_shape_circle(1, &shape));
    OK(qdr_world_insert_shape(world, shape, &read, &id));
    OK(qdr_world_collider(world, id, &copy));
    CHECK(memcmp(&read, &copy, sizeof read) == 0);
    qdr_shape_free(shape);
    qdr_world_free(world);
}

static void touches_are_listed_and_a_short_buffer_loses_no_event(void) {
    QdrWorld *world = new_world(), *snapshot = new_world();
    QdrId ids[3], listed[3];
    for (int i = 0; i < 3; i++) ids[i] = insert_ball(world, 0, 0);
    OK(qdr_world_set_method(world, QDR_METHOD_GRID));
    OK(qdr_world_set_positions(world, ids, (QdrVec2[]){{0, 0}, {1.5f, 0}, {3, 0}}, 3));
    OK(qdr_world_set_layers(world, ids[2], 2));
    OK(qdr_world_prepare(world));
    size_t count;
    QdrPair pairs[3];
    QdrContact contacts[3];
    OK(qdr_world_ids(world, listed, 3, &count));
    CHECK(count == 3 && memcmp(ids, listed, sizeof ids) == 0);
    OK(qdr_world_pairs(world, pairs, 3, &count));
    CHECK(count == 2 && pairs[0].a == ids[0] && pairs[0].b == ids[1]);
    OK(qdr_world_pairs_between(world, 1, 2, pairs, 3, &count));
    CHECK(count == 1 && pairs[0].b == ids[2]);
    OK(qdr_world_contacts(world, contacts, 3, &count));
    CHECK(count == 2 && contacts[0].depth == 0.5f && near(contacts[0].normal, 1, 0));
    OK(qdr_world_contacts_of(world, ids[2], contacts, 3, &count));
    CHECK(count == 1 && near(contacts[0].point, 2.25f, 0) && !contacts[0].has_second_point);

    QdrEvent events[3];
    CHECK(qdr_world_events(world, events, 1, &count) == QDR_ERROR_SHORT_BUFFER && count == 2);
    OK(qdr_world_set_position(world, ids[2], V(9, 0)));
    OK(qdr_world_copy(snapshot, world));
    for (int replay = 0; replay < 2; replay++) {
        OK(qdr_world_events(world, events, 3, &count));
        CHECK(count == 3 && events[1].kind == QDR_EVENT_BEGAN && events[2].kind == QDR_EVENT_ENDED);
        OK(qdr_world_events(world, NULL, 0, &count));
        OK(qdr_world_clear(world));
        OK(qdr_world_ids(world, NULL, 0, &count));
        OK(qdr_world_copy(world, snapshot));
        OK(qdr_world_copy(world, world));
    }
    OK(qdr_world_set_pair_limit(world, 0));
    CHECK(qdr_world_pairs(world, pairs, 3, &count) == QDR_ERROR_TOO_MANY);
    qdr_world_free(world);
    qdr_world_free(snapshot);
}

// Accepts the ball at x = 9, which it finds with a query of its own.
static bool is_last_ball(void *world, QdrId id, uint64_t tag) {
    QdrId last;
    size_t count;
    OK(qdr_query_at_point(world, NULL, V(9, 0), &last, 1, &count));
    return id == last && tag == 0;
}

static void queries_find_the_right_colliders(void) {
    QdrWorld *world = new_world();
    QdrId balls[3], ids[3];
    for (int i = 0; i < 3; i++) balls[i] = insert_ball(world, 3.0f * (float)(i + 1), 0);
    OK(qdr_world_set_sensor(world, balls[0], true));
    OK(qdr_world_set_layers(world, balls[1], 2));
    const QdrFilter filters[] = {
        {.flags = 0}, {.flags = QDR_FILTER_SOLID}, {.exclude = balls[0]},
        {.skipped_layers = ~(uint64_t)2}, {.predicate = is_last_ball, .context = world},
    };
    const int first[] = {0, 1, 1, 1, 2};
    size_t count;
    QdrHit hits[3];
    for (int i = 0; i < 5; i++) {
        OK(qdr_query_cast_ray(world, &filters[i], V(0, 0), V(16, 0), hits));
        OK(qdr_query_within(world, &filters[i], V(0, 0), 50, ids, 3, &count));
        CHECK(hits[0].id == balls[first[i]] && ids[0] == hits[0].id);
        CHECK(hits[0].fraction == (float)(2 + 3 * first[i]) / 16 && !hits[0].has_cell);
    }
    QdrShape *probe;
    OK(qdr_shape_circle(1, &probe));
    OK(qdr_query_in_aabb(world, NULL, (QdrAabb){{0, 0}, {5.5f, 1}}, ids, 3, &count));
    CHECK(count == 2 && ids[1] == balls[1]);
    OK(qdr_query_overlapping(world, NULL, probe, AT(7.5f, 0), ids, 3, &count));
    CHECK(count == 2 && ids[1] == balls[2]);
    OK(qdr_query_cast_ray_all(world, NULL, V(20, 0), V(-20, 0), hits, 3, &count));
    CHECK(count == 3 && hits[2].id == balls[0]);
    OK(qdr_query_cast_shape(world, NULL, probe, AT(6, 9), V(0, -9), hits));
    CHECK(near(hits[0].point, 6, 1));
    OK(qdr_query_cast_shape_all(world, NULL, probe, AT(0, 1), V(6, 0), hits, 3, &count));
    CHECK(count == 2);
    OK(qdr_query_cast_collider(world, NULL, balls[1], V(4, 0), hits));
    CHECK(hits[0].id == balls[2] && hits[0].fraction == 0.25f);
    qdr_shape_free(probe);

    bool any;
    OK(qdr_query_cast_ray_any(world, NULL, V(0, 0), V(4, 0), &any));
    OK(qdr_query_cast_ray(world, NULL, V(0, 0), V(0, 4), hits));
    CHECK(any && hits[0].id == 0);
    QdrNearest nearest[3];
    OK(qdr_query_nearest(world, NULL, V(12, 0), INFINITY, nearest));
    CHECK(nearest[0].id == balls[2] && nearest[0].distance == 2 && near(nearest[0].point, 10, 0));
    OK(qdr_query_k_nearest(world, NULL, V(12, 0), 3, 6, nearest, 3, &count));
    CHECK(count == 2 && nearest[1].distance == 5);
    const QdrBullet bullets[] = {{{0, 1.2f}, {20, 0}, 0}, {{0, 1.2f}, {20, 0}, 0.5f}};
    QdrBulletHit shots[2];
    OK(qdr_query_cast_bullets(world, NULL, bullets, 2, shots, 2, &count));
    CHECK(count == 1 && shots[0].bullet == 1 && shots[0].hit.id == balls[0]);
    OK(qdr_query_touching(world, NULL, insert_ball(world, 10, 0), ids, 3, &count));
    CHECK(count == 1 && ids[0] == balls[2]);
    qdr_world_free(world);
}

static void a_mover_responds_by_layer_and_drops_through_a_ledge(void) {
    QdrWorld *world = new_world();
    QdrShape *plank;
    OK(qdr_shape_rect(40, 2, &plank));
    QdrId ledge = insert(world, plank, AT(0, -2)), hero = insert_ball(world, 0, 2);
    OK(qdr_world_set_one_way(world, ledge, V(0, 1)));
    QdrMover movers[5];
    for (int i = 0; i < 5; i++) movers[i] = qdr_mover_default(V(0, 1));
    movers[1].stop_layers = movers[2].bounce_layers = movers[3].cross_layers = movers[4].ignore_layers = 1;
    const QdrVec2 ends[] = {{4, 0}, {2, 0}, {4, 2}, {4, -2}, {4, -2}};
    QdrMove request = {.delta = {4, -4}, .flags = QDR_MOVE_PREVIEW};
    QdrMoved moved;
    QdrHit hits[2];
    size_t count;
    for (int i = 0; i < 5; i++) {
        OK(qdr_world_move_with(world, hero, &request, &movers[i], &moved));
        OK(qdr_world_last_hits(world, hits, 2, &count));
        CHECK(near(moved.pose.position, ends[i].x, ends[i].y) && count == (i == 4 ? 0 : 1));
    }
    OK(qdr_world_move_by(world, hero, V(4, -4), movers, &moved));
    CHECK(moved.grounded && moved.ground.id == ledge && moved.ground.one_way && near(moved.deflected, 4, 0));
    request = (QdrMove){.delta = {0, -9}, .turn = 1, .flags = QDR_MOVE_DROP_THROUGH};
    OK(qdr_world_move_with(world, hero, &request, movers, &moved));
    QdrPose pose;
    OK(qdr_world_pose(world, hero, &pose));
    CHECK(!moved.grounded && moved.turned == 1 && near(pose.position, 4, -9));
    qdr_world_free(world);
}

static void one_body_hands_its_speed_to_another(void) {
    QdrWorld *world = new_world();
    QdrId ids[2];
    for (int i = 0; i < 2; i++) ids[i] = insert_ball(world, 6.0f * (float)i, 0);
    OK(qdr_world_set_velocity(world, ids[0], V(8, 0)));
    OK(qdr_world_set_mass(world, ids[1], 1));
    OK(qdr_world_step(world, 1));
    QdrImpact impact;
    QdrVec2 positions[2];
    size_t count;
    OK(qdr_world_last_impacts(world, &impact, 1, &count));
    CHECK(count == 1 && impact.b == ids[1] && impact.speed == 8 && near(impact.point, 5, 0));
    OK(qdr_world_positions(world, ids, 2, positions, 2, &count));
    CHECK(near(positions[0], 4, 0) && near(positions[1], 10, 0));
    qdr_world_free(world);
}

void test_world(void) {
    shapes_have_the_bounds_expected();
    settings_come_back_and_can_be_inserted_again();
    touches_are_listed_and_a_short_buffer_loses_no_event();
    queries_find_the_right_colliders();
    a_mover_responds_by_layer_and_drops_through_a_ledge();
    one_body_hands_its_speed_to_another();
}
