// A character runs up a slope and through a coin. It shows the C interface with C++ ownership.
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

#include "quadrille.h"

static void check(QdrStatus status) {
    if (status != QDR_OK) throw std::runtime_error(qdr_last_error());
}

// Calls a function that makes an object, and owns the result.
template <class T, class Make, class... Arguments>
static auto own(void (*release)(T *), Make make, Arguments... arguments) {
    T *object;
    check(make(arguments..., &object));
    return std::unique_ptr<T, void (*)(T *)>(object, release);
}

// Calls a function that fills a list, growing the vector if it is too short.
template <class T, class List, class... Arguments>
static void fill(std::vector<T> &items, List list, Arguments... arguments) {
    size_t count;
    QdrStatus status;
    items.resize(items.capacity());
    do {
        status = list(arguments..., items.data(), items.size(), &count);
        items.resize(count);
    } while (status == QDR_ERROR_SHORT_BUFFER);
    check(status);
}

static QdrId insert(QdrWorld *world, const QdrShape *shape, QdrVec2 position, uint32_t flags) {
    QdrCollider collider = qdr_collider_default();
    collider.pose.position = position;
    collider.flags = flags;
    QdrId id;
    check(qdr_world_insert_shape(world, shape, &collider, &id));
    return id;
}

int main() {
    auto world = own(qdr_world_free, qdr_world_new);
    auto grid = own(qdr_tile_grid_free, qdr_tile_grid_new, QdrVec2{1, 1});
    check(qdr_tile_grid_fill_rect(grid.get(), {0, 0, 12, 1}, {QDR_TILE_SOLID, 0}));
    check(qdr_tile_grid_set(grid.get(), {4, 1}, {QDR_TILE_SLOPE_MAX_X_MIN_Y, 0}));
    check(qdr_tile_grid_fill_rect(grid.get(), {5, 1, 7, 1}, {QDR_TILE_SOLID, 0}));
    check(qdr_tile_grid_fill_rect(grid.get(), {11, 2, 1, 4}, {QDR_TILE_SOLID, 0}));
    QdrCollider scenery = qdr_collider_default();
    scenery.flags = QDR_COLLIDER_FIXED;
    QdrId level;
    check(qdr_world_insert_tiles(world.get(), grid.get(), &scenery, &level));

    auto disc = own(qdr_shape_free, qdr_shape_circle, 0.25f);
    auto box = own(qdr_shape_free, qdr_shape_rect, 1.0f, 2.0f);
    QdrId coin = insert(world.get(), disc.get(), {8, 3}, QDR_COLLIDER_SENSOR);
    QdrId hero = insert(world.get(), box.get(), {1, 3}, 0);

    const float tick = 1.0f / 60, gravity = 40, speed = 8;
    const QdrMover mover = qdr_mover_default({0, 1});
    std::vector<QdrEvent> events;
    QdrMoved moved{};
    for (int frame = 0; frame < 120; frame++) {
        QdrVec2 delta{speed * tick, moved.deflected.y - gravity * tick * tick};
        check(qdr_world_move_by(world.get(), hero, delta, &mover, &moved));
        fill(events, qdr_world_events, world.get());
        for (const QdrEvent &event : events) {
            if (event.kind == QDR_EVENT_BEGAN && event.a == coin && event.b == hero) {
                check(qdr_world_remove(world.get(), coin));
                std::puts("took the coin");
            }
        }
    }
    std::printf("stopped by the wall at (%.1f, %.1f)\n", moved.pose.position.x, moved.pose.position.y);
}
