// Rigid bodies and joints, against mechanics on paper.
#include "check.h"

static QdrId insert_box(QdrWorld *world, float width, float height, QdrCollider collider, QdrPose pose) {
    QdrShape *shape;
    QdrId id;
    collider.pose = pose;
    OK(qdr_shape_rect(width, height, &shape));
    OK(qdr_world_insert_shape(world, shape, &collider, &id));
    qdr_shape_free(shape);
    return id;
}

static QdrBody body_of(const QdrWorld *world, QdrId id) {
    QdrBody body;
    OK(qdr_world_body(world, id, &body));
    return body;
}

static void run(QdrWorld *world, int steps) {
    for (int i = 0; i < steps; i++) OK(qdr_world_step(world, 1.0f / 64));
}

static void impulses_and_forces_move_a_plank(void) {
    QdrWorld *world = new_world();
    QdrId plank = insert_box(world, 6, 2, qdr_collider_rigid(), AT(0, 0));
    QdrVec2 velocity;
    OK(qdr_world_apply_impulse(world, plank, V(0, 24), V(2.5f, 0)));
    OK(qdr_world_velocity_at(world, plank, V(2, 0), &velocity));
    CHECK(near(velocity, 0, 5) && body_of(world, plank).inertia == 40);
    FAILS(qdr_world_velocity_at(world, plank, V(NAN, 0), &velocity), QDR_ERROR_BAD_ARGUMENT, "point");
    OK(qdr_world_apply_angular_impulse(world, plank, -60));
    OK(qdr_world_apply_force(world, plank, V(12 * 64, 0), V(0, 0)));
    OK(qdr_world_apply_torque(world, plank, 40 * 64));
    run(world, 2);
    QdrBody body = body_of(world, plank);
    CHECK(near(body.velocity, 1, 2) && fabsf(body.angular_velocity - 1) < 0.01f);

    QdrMovedBody moved[2];
    QdrPose pose;
    size_t count;
    OK(qdr_world_moved_bodies(world, moved, 2, &count));
    CHECK(count == 1 && moved[0].id == plank);
    OK(qdr_world_poses(world, &plank, 1, &pose, 1, &count));
    CHECK(pose.rotation.sine > 0 && memcmp(&pose, &moved[0].pose, sizeof pose) == 0);

    const QdrBullet bullet = {.position = {-9, 0}, .delta = {9, 0}};
    QdrBulletHit hit;
    CHECK(qdr_world_shoot(world, NULL, &bullet, 1, 12, NULL, 0, &count) == QDR_ERROR_SHORT_BUFFER);
    OK(qdr_world_shoot(world, NULL, &bullet, 1, 12, &hit, 1, &count));
    CHECK(hit.hit.id == plank && near(body_of(world, plank).velocity, 2, 2));
    OK(qdr_world_remove(world, plank));
    OK(qdr_world_moved_bodies(world, NULL, 0, &count));
    qdr_world_free(world);
}

static void settings_are_read_back_and_copied(void) {
    QdrWorld *world = new_world();
    QdrId id = insert_box(world, 2, 2, qdr_collider_default(), AT(0, 0)), copy;
    OK(qdr_world_set_rigid(world, id, true));
    OK(qdr_world_set_density(world, id, 2));
    OK(qdr_world_set_friction(world, id, 3));
    OK(qdr_world_set_linear_damping(world, id, 4));
    OK(qdr_world_set_angular_damping(world, id, 5));
    OK(qdr_world_set_gravity_scale(world, id, 6));
    OK(qdr_world_set_surface_speed(world, id, 7));
    OK(qdr_world_set_rotation_locked(world, id, true));
    OK(qdr_world_set_angular_velocity(world, id, 9));
    OK(qdr_world_insert_copy(world, world, id, &copy));
    QdrBody body = body_of(world, copy);
    CHECK(body.is_rigid && body.mass == 8 && body.density == 2 && body.friction == 3);
    CHECK(body.linear_damping == 4 && body.angular_damping == 5 && body.gravity_scale == 6);
    CHECK(body.surface_speed == 7 && body.is_rotation_locked && body.angular_velocity == 9);
    QdrCollider collider;
    OK(qdr_world_collider(world, copy, &collider));
    CHECK(collider.flags == QDR_COLLIDER_RIGID && collider.bounciness == 0);
    qdr_world_free(world);
}

static void a_crate_slides_on_ice_and_stops_on_rock(void) {
    QdrWorld *world = new_world();
    QdrTileGrid *grid;
    QdrId floor;
    QdrVec2 gravity;
    QdrCollider terrain = qdr_collider_default(), sliding = qdr_collider_rigid();
    terrain.flags = QDR_COLLIDER_FIXED;
    sliding.velocity = V(4, 0);
    OK(qdr_tile_grid_new(V(1, 1), &grid));
    OK(qdr_tile_grid_fill_rect(grid, AREA(0, -1, 30, 1), TILE(SOLID)));
    OK(qdr_tile_grid_fill_rect(grid, AREA(0, -1, 8, 1), (QdrTile){QDR_TILE_SOLID, 1}));
    OK(qdr_world_insert_tiles(world, grid, &terrain, &floor));
    OK(qdr_world_set_material(world, floor, 1, &(QdrMaterial){.flags = QDR_MATERIAL_FRICTION}));
    OK(qdr_world_set_gravity(world, V(0, -10)));
    OK(qdr_world_gravity(world, &gravity));
    OK(qdr_world_set_impact_limit(world, 4));
    QdrId crate = insert_box(world, 1, 0.5f, sliding, AT(1, 0.25f));
    run(world, 64);
    CHECK(near(gravity, 0, -10) && near(body_of(world, crate).velocity, 4, 0));
    run(world, 256);
    CHECK(body_of(world, crate).is_asleep);
    OK(qdr_world_set_sleeping(world, false));
    run(world, 1);
    CHECK(!body_of(world, crate).is_asleep);
    qdr_tile_grid_free(grid);
    qdr_world_free(world);
}

static void each_joint_bears_its_weight(void) {
    for (int kind = 0; kind < 8; kind++) {
        QdrWorld *world = new_world();
        OK(qdr_world_set_gravity(world, V(0, -10)));
        QdrId lamp = insert_box(world, 1, 3, qdr_collider_rigid(), AT(0, 0));
        const QdrVec2 hook = V(0, 5), at = V(0, 0);
        const QdrJoint joints[] = {
            qdr_joint_hinge(0, lamp, hook),       qdr_joint_slider(0, lamp, at, V(1, 0)),
            qdr_joint_weld(0, lamp, at),          qdr_joint_rod(0, lamp, hook, at),
            qdr_joint_rope(0, lamp, hook, at),    qdr_joint_spring(0, lamp, hook, at, 4, 1),
            qdr_joint_wheel(0, lamp, at, V(0, 1)), qdr_joint_grab(lamp, at),
        };
        QdrJointId id;
        QdrJointState state;
        OK(qdr_world_insert_joint(world, &joints[kind], &id));
        run(world, 128);
        OK(qdr_world_joint(world, id, &state));
        CHECK(state.a == 0 && state.b == lamp && fabsf(state.force.y - 30) < 0.5f);
        QdrDebugLine lines[3];
        size_t count;
        OK(qdr_world_constraint_lines(world, (QdrAabb){{-1, 4}, {1, 6}}, 1, lines, 3, &count));
        CHECK((count > 0 && lines[0].kind == QDR_LINE_JOINT) == (joints[kind].point.y == hook.y));
        CHECK((qdr_world_set_joint_target(world, id, at) == QDR_OK) == (joints[kind].kind == QDR_JOINT_GRAB));
        CHECK((qdr_world_set_joint_length(world, id, 2) == QDR_OK) == (kind >= 3 && kind <= 5));
        OK(qdr_world_remove_joint(world, id));
        FAILS(qdr_world_remove_joint(world, id), QDR_ERROR_STALE_ID, "no joint");
        qdr_world_free(world);
    }
}

static void a_motor_turns_a_door_to_its_limit_and_a_blow_breaks_it_off(void) {
    QdrWorld *world = new_world();
    QdrId door = insert_box(world, 2, 1, qdr_collider_rigid(), AT(0, 0));
    QdrJoint hinge = {.b = door, .high = 0.5f, .motor_speed = 4, .max_force = 50, .break_force = 100};
    QdrJointId id, listed;
    QdrJointState state;
    size_t count;
    bool is_here;
    FAILS(qdr_world_insert_joint(world, &hinge, &id), QDR_ERROR_BAD_ARGUMENT, "joint.kind is 0");
    hinge.kind = QDR_JOINT_HINGE;
    OK(qdr_world_insert_joint(world, &hinge, &id));
    OK(qdr_world_joint_ids(world, &listed, 1, &count));
    run(world, 64);
    OK(qdr_world_joint(world, listed, &state));
    CHECK(fabsf(state.angle - 0.5f) < 0.02f);
    OK(qdr_world_set_joint_limits(world, id, 0, 1));
    run(world, 64);
    OK(qdr_world_joint(world, id, &state));
    CHECK(fabsf(state.angle - 1) < 0.02f);
    OK(qdr_world_clear_joint_limits(world, id));
    OK(qdr_world_set_joint_motor(world, id, 0, 0));
    OK(qdr_world_set_joint_spring(world, id, 3, 1));
    run(world, 128);
    OK(qdr_world_joint(world, id, &state));
    CHECK(fabsf(state.angle) < 0.02f);

    OK(qdr_world_apply_impulse(world, door, V(100, 0), V(0, 0)));
    run(world, 1);
    OK(qdr_world_broken_joints(world, &state, 1, &count));
    OK(qdr_world_contains_joint(world, id, &is_here));
    CHECK(count == 1 && state.id == id && state.force.x < -100 && !is_here);
    qdr_world_free(world);
}

static void only_a_mover_with_a_mass_pushes_a_crate(float mass) {
    QdrWorld *world = new_world();
    OK(qdr_world_set_gravity(world, V(0, -10)));
    insert_box(world, 40, 2, qdr_collider_default(), AT(0, -1));
    const QdrId crate = insert_box(world, 1, 1, qdr_collider_rigid(), AT(2, 0.5f));
    const QdrId hero = insert_box(world, 1, 2, qdr_collider_default(), AT(0, 1));
    const QdrMover mover = {.up = {0, 1}, .mass = mass, .time_step = 1.0f / 64};
    QdrMoved moved;
    for (int i = 0; i < 128; i++) {
        OK(qdr_world_move_by(world, hero, V(1.0f / 32, -0.01f), &mover, &moved));
        run(world, 1);
    }
    CHECK((body_of(world, crate).center_of_mass.x > 4) == (mass > 0));
    qdr_world_free(world);
}

void test_bodies(void) {
    only_a_mover_with_a_mass_pushes_a_crate(0);
    only_a_mover_with_a_mass_pushes_a_crate(5);
    impulses_and_forces_move_a_plank();
    settings_are_read_back_and_copied();
    a_crate_slides_on_ice_and_stops_on_rock();
    each_joint_bears_its_weight();
    a_motor_turns_a_door_to_its_limit_and_a_blow_breaks_it_off();
}
