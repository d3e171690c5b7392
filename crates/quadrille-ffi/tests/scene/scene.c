// The twin of scene.rs.
#include <inttypes.h>

#include "../check.h"

#define TICK (1.0f / 64)
#define STRIDE (1.0f / 16)
enum { AGENTS = 200 };

static QdrId add(QdrWorld *world, const QdrShape *shape, QdrCollider collider, QdrVec2 position) {
    QdrId id;
    collider.pose.position = position;
    OK(qdr_world_insert_shape(world, shape, &collider, &id));
    return id;
}

static float towards(float from, float to) {
    return from < to ? STRIDE : -STRIDE;
}

int main(void) {
    QdrWorld *world = new_world();
    OK(qdr_world_set_gravity(world, V(0, -10)));

    QdrTileGrid *grid;
    QdrCollider fixed = qdr_collider_default(), heavy = qdr_collider_rigid();
    QdrId terrain, piece;
    fixed.flags = QDR_COLLIDER_FIXED;
    heavy.mass = 8;
    OK(qdr_tile_grid_new(V(1, 1), &grid));
    OK(qdr_tile_grid_fill_rect(grid, AREA(0, -2, 40, 2), TILE(SOLID)));
    OK(qdr_tile_grid_set(grid, CELL(38, 0), TILE(SLOPE_MAX_X_MIN_Y)));
    OK(qdr_tile_grid_fill_rect(grid, AREA(39, 0, 1, 12), TILE(SOLID)));
    OK(qdr_tile_grid_fill_rect(grid, AREA(20, 0, 1, 8), TILE(SOLID)));
    OK(qdr_world_insert_tiles(world, grid, &fixed, &terrain));

    QdrShape *crate, *ball, *body, *agent;
    OK(qdr_shape_rect(1, 1, &crate));
    OK(qdr_shape_circle(0.75f, &ball));
    OK(qdr_shape_rect(0.75f, 1.5f, &body));
    OK(qdr_shape_circle(0.25f, &agent));
    for (int i = 0; i < 6; i++) add(world, crate, qdr_collider_rigid(), V(10, 0.5f + (float)i));
    const QdrJoint rod = qdr_joint_rod(0, add(world, ball, heavy, V(3, 8)), V(9, 8), V(3, 8));
    QdrJointId joint;
    OK(qdr_world_insert_joint(world, &rod, &joint));
    const QdrId hero = add(world, body, qdr_collider_default(), V(1, 2));

    QdrId agents[AGENTS];
    QdrVec2 positions[AGENTS], deltas[AGENTS];
    for (int i = 0; i < AGENTS; i++) {
        positions[i] = V(23 + (float)(i % 20) * 0.75f, 1 + (float)(i / 20) * 0.75f);
        agents[i] = add(world, agent, qdr_collider_default(), positions[i]);
    }

    const QdrMover mover = qdr_mover_default(V(0, 1));
    QdrMoved moved;
    uint64_t checksum;
    size_t count;
    for (int tick = 1; tick <= 256; tick++) {
        if (tick == 64) {
            OK(qdr_world_set_tile(world, terrain, CELL(20, 2), TILE(EMPTY)));
            OK(qdr_world_split_islands(world, terrain, NULL));
            OK(qdr_world_last_islands(world, &piece, 1, &count));
            OK(qdr_world_set_rigid(world, piece, true));
            OK(qdr_world_apply_impulse(world, piece, V(-8, 0), V(20.5f, 7.5f)));
        }
        for (int i = 0; i < AGENTS; i++) deltas[i] = V(towards(positions[i].x, 36), towards(positions[i].y, 1));
        OK(qdr_world_move_crowd(world, agents, deltas, AGENTS, positions, AGENTS, &count));
        OK(qdr_world_move_by(world, hero, V(STRIDE, -STRIDE), &mover, &moved));
        OK(qdr_world_step(world, TICK));
        if (tick % 64 == 0) {
            OK(qdr_world_checksum(world, &checksum));
            printf("tick %d: %016" PRIx64 "\n", tick, checksum);
        }
    }
    for (int i = 0; i < 4; i++) qdr_shape_free((QdrShape *[]){crate, ball, body, agent}[i]);
    qdr_tile_grid_free(grid);
    qdr_world_free(world);
    return 0;
}
