// What the C tests share.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quadrille.h"

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == QDR_OK)
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(qdr_last_error(), (text)))
#define V(x, y) ((QdrVec2){(x), (y)})
#define AT(x, y) ((QdrPose){.position = {(x), (y)}})
#define CELL(x, y) ((QdrCell){(x), (y)})
#define AREA(x, y, width, height) ((QdrCellArea){(x), (y), (width), (height)})
#define TILE(form) ((QdrTile){QDR_TILE_##form, 0})

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, text, qdr_last_error());
    exit(1);
}

static inline bool near(QdrVec2 found, float x, float y) {
    return fabsf(found.x - x) < 0.01f && fabsf(found.y - y) < 0.01f;
}

static inline QdrWorld *new_world(void) {
    QdrWorld *world;
    OK(qdr_world_new(&world));
    return world;
}

// Inserts a shape with the default settings, and frees it.
static inline QdrId insert(QdrWorld *world, QdrShape *shape, QdrPose pose) {
    QdrCollider collider = qdr_collider_default();
    collider.pose = pose;
    QdrId id;
    OK(qdr_world_insert_shape(world, shape, &collider, &id));
    qdr_shape_free(shape);
    return id;
}

// A ball of radius 1.
static inline QdrId insert_ball(QdrWorld *world, float x, float y) {
    QdrShape *shape;
    OK(qdr_shape_circle(1, &shape));
    return insert(world, shape, AT(x, y));
}

void test_bodies(void);
void test_box_index(void);
void test_chunks(void);
void test_errors(void);
void test_filters(void);
void test_movers(void);
void test_saving(void);
void test_shapes(void);
void test_tiles(void);
void test_world(void);
