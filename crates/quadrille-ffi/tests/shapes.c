// Shapes are read back, measured, and asked about with no world.
#include "check.h"

static void a_compound_is_read_back_from_its_collider(void) {
    const QdrVec2 dart[] = {{0, 0}, {4, 0}, {1, 1}, {0, 4}};
    QdrShape *parts[2], *whole, *part;
    OK(qdr_shape_rect(6, 2, &parts[0]));
    OK(qdr_shape_from_points(QDR_POINTS_CONCAVE, dart, 4, &parts[1]));
    OK(qdr_shape_compound((const QdrShape *const *)parts, (QdrPose[]){AT(0, 0), AT(9, 0)}, 2, &whole));
    QdrWorld *world = new_world();
    OK(qdr_world_copy_shape(world, insert(world, whole, AT(0, 0)), &whole));
    qdr_world_free(world);

    QdrShapeInfo info;
    QdrPose poses[3];
    QdrVec2 points[4];
    size_t count;
    OK(qdr_shape_info(whole, &info));
    OK(qdr_shape_part_poses(whole, poses, 3, &count));
    CHECK(info.kind == QDR_SHAPE_COMPOUND && !info.is_convex && count == 2 && near(poses[1].position, 9, 0));
    OK(qdr_shape_copy_part(whole, 1, &part));
    OK(qdr_shape_points(part, points, 4, &count));
    CHECK(count == 4 && near(points[2], 1, 1));
    qdr_shape_free(part);
    FAILS(qdr_shape_copy_part(whole, 2, &part), QDR_ERROR_BAD_ARGUMENT, "no part 2");
    OK(qdr_shape_piece_poses(whole, poses, 3, &count));
    OK(qdr_shape_copy_piece(whole, 0, &part));
    OK(qdr_shape_info(part, &info));
    CHECK(count == 3 && info.kind == QDR_SHAPE_RECT && near(info.size, 6, 2) && info.thickness == 2);

    QdrMassProperties mass;
    QdrAabb aabb;
    QdrDebugLine lines[4];
    OK(qdr_shape_mass_properties(part, &mass));
    OK(qdr_shape_aabb(part, AT(1, 1), &aabb));
    OK(qdr_shape_outline(part, AT(0, 0), lines, 4, &count));
    CHECK(mass.area == 12 && mass.inertia == 40 && near(aabb.max, 4, 2));
    CHECK(count == 4 && fabsf(lines[0].from.x) == 3 && fabsf(lines[0].to.y) == 1);
    for (int i = 0; i < 4; i++) qdr_shape_free((QdrShape *[]){parts[0], parts[1], whole, part}[i]);
}

static void two_balls_are_compared(void) {
    QdrShape *ball;
    bool yes[3];
    QdrGap gap;
    QdrShapeContact contact;
    QdrShapeHit hit;
    size_t count;
    OK(qdr_shape_circle(1, &ball));
    OK(qdr_shape_overlaps(ball, AT(0, 0), ball, AT(1.5f, 0), &yes[0]));
    OK(qdr_shape_overlaps_aabb(ball, AT(0, 0), (QdrAabb){{0.8f, 0.8f}, {2, 2}}, &yes[1]));
    OK(qdr_shape_contains_point(ball, AT(5, 0), V(5.5f, 0), &yes[2]));
    CHECK(yes[0] && !yes[1] && yes[2]);
    OK(qdr_shape_distance(ball, AT(0, 0), ball, AT(5, 0), &gap));
    CHECK(gap.found && gap.distance == 3 && near(gap.point_a, 1, 0) && near(gap.point_b, 4, 0));
    OK(qdr_shape_closest_point(ball, AT(0, 0), V(0, 3), &gap));
    CHECK(gap.distance == 2);
    OK(qdr_shape_contact(ball, AT(0, 0), ball, AT(5, 0), &contact));
    CHECK(!contact.found);
    OK(qdr_shape_contacts(ball, AT(0, 0), ball, AT(1.5f, 0), &contact, 1, &count));
    CHECK(count == 1 && contact.depth == 0.5f && near(contact.normal, 1, 0));
    OK(qdr_shape_cast(ball, AT(0, 0), V(6, 0), ball, AT(5, 0), &hit));
    CHECK(hit.found && hit.fraction == 0.5f);
    OK(qdr_shape_cast_ray(ball, AT(0, 0), V(0, 3), V(0, -8), &hit));
    CHECK(hit.fraction == 0.25f && near(hit.normal, 0, 1));
    qdr_shape_free(ball);

    const QdrPose pose = {{5, 0}, qdr_rotation_degrees(90)};
    CHECK(near(qdr_pose_to_world(pose, V(2, 0)), 5, 2) && near(qdr_pose_to_local(pose, V(5, 2)), 2, 0));
}

void test_shapes(void) {
    a_compound_is_read_back_from_its_collider();
    two_balls_are_compared();
}
