// Quadrille: fast, exact collision for 2D games. MIT OR Apache-2.0.
//
// Errors    A call that can fail returns a QdrStatus. After any but QDR_OK, qdr_last_error() has
//           the message. A refused edit changes nothing. Later versions may add codes.
// Pointers  A null pointer is an error, unless the function says otherwise, or it is an array of
//           length 0. Any other must be valid and aligned, and no output may overlap an input.
//           No pointer is kept after a call.
// Lists     A function that ends in (out, capacity, count) stores the whole number of results in
//           *count. If they don't fit, it writes the first `capacity` of them, and returns
//           QDR_ERROR_SHORT_BUFFER. Nothing is lost: call again with more room.
// Objects   Each that a call makes belongs to you until its _free, which accepts null. One that is
//           passed to another is copied, cheaply. Calls that take an object as const may run on
//           many threads at once. Any other call needs the object to itself.
// Growth    No struct will change size or order, and no constant its value. New fields take the
//           place of `reserved` ones, which you must leave zero.
// Units     None are assumed, and no direction is up.

#ifndef QUADRILLE_H
#define QUADRILLE_H

// Made by cbindgen from the Rust source. To change it, edit that and run generate.sh.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header, as major * 1000000 + minor * 1000 + patch.
#define QDR_VERSION 1000

// The item in a place of `qdr_box_index_k_nearest_each`'s table that has no neighbour.
#define QDR_NO_ITEM 4294967295

// The side of a chunk, in cells. Chunk (0, 0) starts at cell (0, 0).
#define QDR_CHUNK_SIZE 64

// The most corners that a tile can have.
#define QDR_MAX_TILE_POINTS 8

// Finds overlaps, neighbours and ray hits among an array of boxes. Item i is box i.
typedef struct QdrBoxIndex QdrBoxIndex;

// The form of a collider, about its own origin. It never changes.
typedef struct QdrShape QdrShape;

// A sparse grid of tiles, with no bounds to declare.
typedef struct QdrTileGrid QdrTileGrid;

// A set of colliders. It needs no bounds and no update call: every question sees every edit.
typedef struct QdrWorld QdrWorld;

// How a call ended: `QDR_OK`, or one of the `QDR_ERROR_` codes.
typedef int32_t QdrStatus;

// How boxes are found. Every method gives the same answers.
typedef uint32_t QdrMethod;

// A point or a direction.
typedef struct QdrVec2 {
    float x;
    float y;
} QdrVec2;

// An upright box. Its edges belong to it.
typedef struct QdrAabb {
    struct QdrVec2 min;
    struct QdrVec2 max;
} QdrAabb;

// Two items whose boxes overlap.
typedef struct QdrItemPair {
    uint32_t a;
    uint32_t b;
} QdrItemPair;

// One of the nearest boxes.
typedef struct QdrNeighbor {
    uint32_t item;
    float distance;
} QdrNeighbor;

// Where a ray meets a box.
typedef struct QdrBoxHit {
    uint32_t item;
    // How much of the ray came first, from 0 to 1.
    float fraction;
    struct QdrVec2 point;
    // A unit vector out of the box.
    struct QdrVec2 normal;
    // False if nothing was hit, and the rest is then zero.
    bool found;
    bool started_inside;
    uint32_t reserved[3];
} QdrBoxHit;

// A turn, as the direction of the turned x axis: its cosine and sine. It may have any length,
// and all zeros is no turn.
typedef struct QdrRotation {
    float cosine;
    float sine;
} QdrRotation;

// A position and a rotation. A local point is turned first, and then moved.
typedef struct QdrPose {
    struct QdrVec2 position;
    struct QdrRotation rotation;
} QdrPose;

// The bits of `QdrCollider.flags`.
typedef uint32_t QdrColliderFlags;

// A collider's place and settings. Start from `qdr_collider_default`.
typedef struct QdrCollider {
    struct QdrPose pose;
    // The layers that it is on, one bit each. On none, nothing meets or finds it.
    uint64_t layers;
    // The layers that it meets. A pair needs each one's mask to have one of the other's layers.
    uint64_t mask;
    // A number of your own, such as an entity. Hits and events carry it.
    uint64_t tag;
    QdrColliderFlags flags;
    // How much of an impact's speed comes back, from 0 to 1.
    float bounciness;
    // Unless it is zero, a shape blocks only on the side that this points out of.
    struct QdrVec2 one_way;
    // Unless this and the mass are zero, it is a body, which `qdr_world_step` moves.
    struct QdrVec2 velocity;
    // A body's mass, where 0 stands for 1. Nothing deflects an infinite mass.
    float mass;
    uint32_t reserved[15];
} QdrCollider;

// Names one collider of one world, and of that world's copies. It is never 0, and never given
// out twice.
typedef uint64_t QdrId;

// How full tiles are gathered into rectangles. None overlap, whichever is used.
typedef uint32_t QdrMerge;

// The bits of `QdrExport.flags`.
typedef uint32_t QdrExportFlags;

// A grid's cell, which covers x to x + 1 by y to y + 1, times the cell size.
typedef struct QdrCell {
    int32_t x;
    int32_t y;
} QdrCell;

// What to export from a grid. All zeros, or a null pointer, is the whole grid in the fewest
// rectangles.
typedef struct QdrExport {
    QdrMerge merge;
    QdrExportFlags flags;
    // The chunk, counted in chunks, if the flags ask for one.
    struct QdrCell chunk;
    uint32_t reserved[8];
} QdrExport;

// The form of a tile. No direction is up, so sides and corners are named by their coordinates.
typedef uint16_t QdrTileForm;

// What one cell holds.
typedef struct QdrTile {
    QdrTileForm form;
    // A number whose meaning is yours. Hits carry it.
    uint16_t material;
} QdrTile;

// A rectangle of like tiles, in cells. Multiply by the cell size for the grid's frame.
typedef struct QdrTileRect {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
    // Solid or one-way. Its material is 0 unless materials were kept apart.
    struct QdrTile tile;
    uint32_t reserved[1];
} QdrTileRect;

// One corner of a closed loop around tiles. If y points up, a loop around tiles runs
// anticlockwise, and one around a hole runs clockwise.
typedef struct QdrOutlinePoint {
    // Where it is, in cells.
    struct QdrVec2 point;
    // The material of the loop's tiles if materials were kept apart, and otherwise 0.
    uint16_t material;
    bool is_hole;
    // Whether it ends its loop, and so joins that loop's first point.
    bool is_last;
    uint32_t reserved[1];
} QdrOutlinePoint;

// A rectangle of cells, from its lowest column and row.
typedef struct QdrCellArea {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} QdrCellArea;

// The bits of `QdrMover.flags`.
typedef uint32_t QdrMoverFlags;

// How a collider moves. It holds only settings, so one can serve any number of colliders. Start
// from `qdr_mover_default`. It slides along whatever is on none of the layers named here.
typedef struct QdrMover {
    // The layers that end the move.
    uint64_t stop_layers;
    // The layers that it rebounds from.
    uint64_t bounce_layers;
    // The layers that it passes through, and lists among its hits.
    uint64_t cross_layers;
    // The layers that it passes through in silence.
    uint64_t ignore_layers;
    // Tells ground from walls and ceilings. Zero is for a top-down game, where all are walls.
    struct QdrVec2 up;
    // The steepest slope that counts as ground, from 0 to 89.
    float max_slope_degrees;
    // The highest step that it walks up.
    float step_height;
    // How far down it is pulled to keep it on the ground. If negative, the library chooses.
    float snap;
    QdrMoverFlags flags;
    uint32_t reserved[10];
} QdrMover;

// Where a ray or a moving shape meets a collider.
typedef struct QdrHit {
    // The collider that was hit. It is 0 if none was, and so is the rest.
    QdrId id;
    uint64_t tag;
    // How much of the move was made first, from 0 to 1.
    float fraction;
    struct QdrVec2 point;
    // A unit vector out of the surface, towards the caster.
    struct QdrVec2 normal;
    // The cell that was hit, if the collider is a grid.
    struct QdrCell cell;
    // The cell that did the hitting, if the caster is a grid.
    struct QdrCell caster_cell;
    // The piece that was hit, of a shape that has several.
    uint32_t piece;
    // The material of the cell's tile.
    uint16_t material;
    bool has_cell;
    bool has_caster_cell;
    bool one_way;
    // Whether the caster began inside. The fraction is then 0, and the normal leads out.
    bool started_inside;
    uint32_t reserved[4];
} QdrHit;

// How a move ended.
typedef struct QdrMoved {
    // What it stands on, if it is grounded.
    struct QdrHit ground;
    // Where the collider is now.
    struct QdrPose pose;
    // The delta as the hits left it. Divide it by the length of the tick for the next velocity.
    struct QdrVec2 deflected;
    // How far it was carried by what it rides.
    struct QdrVec2 carried;
    // The normal of the last wall that it ran into.
    struct QdrVec2 wall;
    // The normal of the last ceiling that it ran into.
    struct QdrVec2 ceiling;
    // How much of the turn was made, in radians.
    float turned;
    bool grounded;
    bool has_wall;
    bool has_ceiling;
    // Whether it is caught between things, with no way out.
    bool squeezed;
    uint32_t reserved[14];
} QdrMoved;

// The bits of `QdrMove.flags`.
typedef uint32_t QdrMoveFlags;

// One move. Leave zero whatever you don't need.
typedef struct QdrMove {
    // How far to go, gravity included.
    struct QdrVec2 delta;
    // The point of the collider's own frame to turn about.
    struct QdrVec2 pivot;
    // A collider to ride until the next move, whether or not the mover stands on it.
    QdrId aboard;
    // An angle to turn by on the way, in radians.
    float turn;
    QdrMoveFlags flags;
    uint32_t reserved[8];
} QdrMove;

// A body meeting something during a step.
typedef struct QdrImpact {
    QdrId a;
    QdrId b;
    uint64_t tag_a;
    uint64_t tag_b;
    // How much of the step came first, from 0 to 1.
    float fraction;
    // How fast they were closing.
    float speed;
    struct QdrVec2 point;
    // A unit vector from `a` to `b`.
    struct QdrVec2 normal;
    struct QdrCell cell_a;
    struct QdrCell cell_b;
    bool has_cell_a;
    bool has_cell_b;
    uint32_t reserved[5];
} QdrImpact;

// Says whether a query may find a collider. It runs on the calling thread, and must return
// without changing the world.
typedef bool (*QdrPredicate)(void *context, QdrId id, uint64_t tag);

// The bits of `QdrFilter.flags`.
typedef uint32_t QdrFilterFlags;

// Which colliders a query may find. All zeros, or a null pointer, is every one.
typedef struct QdrFilter {
    // Leaves out colliders that are on no layers but these. To find only those in a mask, use its
    // complement.
    uint64_t skipped_layers;
    // Leaves out one collider, such as the one that is asking, unless it is 0.
    QdrId exclude;
    QdrPredicate predicate;
    // Passed to the predicate.
    void *context;
    QdrFilterFlags flags;
    uint32_t reserved[7];
} QdrFilter;

// A tile that a query found.
typedef struct QdrFoundTile {
    // The grid.
    QdrId id;
    struct QdrCell cell;
    struct QdrTile tile;
    uint32_t reserved[3];
} QdrFoundTile;

// A collider near a point.
typedef struct QdrNearest {
    // It is 0 if none is near enough, and so is the rest.
    QdrId id;
    uint64_t tag;
    // The distance to its surface, or 0 from inside.
    float distance;
    struct QdrVec2 point;
    // The cell of that point, if the collider is a grid.
    struct QdrCell cell;
    bool has_cell;
    uint32_t reserved[4];
} QdrNearest;

// A point or a circle on its way, which is not in the world.
typedef struct QdrBullet {
    struct QdrVec2 position;
    struct QdrVec2 delta;
    // With 0, it is a ray.
    float radius;
} QdrBullet;

// The first hit of one bullet.
typedef struct QdrBulletHit {
    // The bullet's place in the array.
    uint64_t bullet;
    struct QdrHit hit;
} QdrBulletHit;

// What `qdr_shape_from_points` makes of its points.
typedef uint32_t QdrPointsKind;

// Two colliders whose shapes overlap, lower id first.
typedef struct QdrPair {
    QdrId a;
    QdrId b;
} QdrPair;

// Where two solid colliders overlap, and how to part them. A pair with a grid or a chain in it
// may have several.
typedef struct QdrContact {
    QdrId a;
    QdrId b;
    // A unit vector from `a` to `b`.
    struct QdrVec2 normal;
    // How far `b` must go along the normal to only touch `a`.
    float depth;
    // A point midway between the surfaces.
    struct QdrVec2 point;
    // The other end, where edges lie along each other. Otherwise it is the same point.
    struct QdrVec2 second_point;
    struct QdrCell cell_a;
    struct QdrCell cell_b;
    uint32_t piece_a;
    uint32_t piece_b;
    bool has_second_point;
    bool has_cell_a;
    bool has_cell_b;
    uint32_t reserved[4];
} QdrContact;

// What an event tells of. Skip any kind that you don't know.
typedef uint32_t QdrEventKind;

// A change in what touches what. The tags still name a collider that has been removed.
typedef struct QdrEvent {
    QdrId a;
    QdrId b;
    uint64_t tag_a;
    uint64_t tag_b;
    QdrEventKind kind;
    uint32_t reserved[3];
} QdrEvent;

// The default, and the fastest.
#define QDR_METHOD_AUTO 0

// Tests every box against every other.
#define QDR_METHOD_BRUTE_FORCE 1

// A uniform grid.
#define QDR_METHOD_GRID 2

// A loose quadtree.
#define QDR_METHOD_QUADTREE 3

// Scenery: it costs nothing per frame, and makes no pair with other scenery.
#define QDR_COLLIDER_FIXED 1

// In pairs and events, but it makes no contacts and blocks nothing.
#define QDR_COLLIDER_SENSOR 2

// Switched off: in no pair, and found by no query.
#define QDR_COLLIDER_DISABLED 4

// The fewest rectangles possible.
#define QDR_MERGE_MINIMUM 0

// From the lowest free cell, as far as possible along x, and then along y.
#define QDR_MERGE_GREEDY 1

// The squares of a region quadtree in each chunk.
#define QDR_MERGE_QUADTREE 2

// One rectangle for each cell.
#define QDR_MERGE_CELL 3

// Keeps unlike materials apart.
#define QDR_EXPORT_BY_MATERIAL 1

// Exports only the chunk named, as though the others were empty.
#define QDR_EXPORT_ONE_CHUNK 2

// Leaves out sensors.
#define QDR_FILTER_SOLID 1

// Leaves out one-way colliders and one-way tiles.
#define QDR_FILTER_IGNORE_ONE_WAY 2

// Lists the sensors that a move passes through among its hits.
#define QDR_MOVER_REPORT_SENSORS 1

// A rider turns with what it rides.
#define QDR_MOVER_TURN_WITH_GROUND 2

// A turn that meets something pushes the mover away from it, and doesn't end there.
#define QDR_MOVER_PUSH_OFF 4

// Passes through one-way floors.
#define QDR_MOVE_DROP_THROUGH 1

// Works out the move and its hits, but leaves the collider where it is.
#define QDR_MOVE_PREVIEW 2

// A convex polygon, in either winding.
#define QDR_POINTS_CONVEX 0

// A solid polygon of any outline that doesn't cross itself.
#define QDR_POINTS_CONCAVE 1

// A line through the points, which blocks from both sides.
#define QDR_POINTS_CHAIN 2

// A chain whose last point is joined to its first. It is hollow.
#define QDR_POINTS_CLOSED_CHAIN 3

// The call succeeded.
#define QDR_OK 0

// A pointer that was needed is null.
#define QDR_ERROR_NULL_POINTER 1

// An id names no collider in this world.
#define QDR_ERROR_STALE_ID 2

// The results don't fit. The count says how many there are.
#define QDR_ERROR_SHORT_BUFFER 3

// A number is NaN or out of range, a constant is unknown, or a reserved field is not zero.
#define QDR_ERROR_BAD_ARGUMENT 4

// The points or parts don't make the shape asked for.
#define QDR_ERROR_BAD_SHAPE 5

// The call doesn't apply to this kind of collider.
#define QDR_ERROR_WRONG_KIND 6

// The work or its results would pass a limit that protects memory.
#define QDR_ERROR_TOO_MANY 7

// The library has a bug. Free the objects that the call could change, and don't use them again.
#define QDR_ERROR_INTERNAL 8

// Nothing.
#define QDR_TILE_EMPTY 0

// The whole cell.
#define QDR_TILE_SOLID 1

// Stops only what comes at the side with the lowest x.
#define QDR_TILE_ONE_WAY_MIN_X 2

// Stops only what comes at the side with the highest x.
#define QDR_TILE_ONE_WAY_MAX_X 3

// Stops only what comes at the side with the lowest y: a ledge, if y points down.
#define QDR_TILE_ONE_WAY_MIN_Y 4

// Stops only what comes at the side with the highest y: a ledge, if y points up.
#define QDR_TILE_ONE_WAY_MAX_Y 5

// The half of the cell with the lower x.
#define QDR_TILE_HALF_MIN_X 6

// The half of the cell with the higher x.
#define QDR_TILE_HALF_MAX_X 7

// The half of the cell with the lower y.
#define QDR_TILE_HALF_MIN_Y 8

// The half of the cell with the higher y.
#define QDR_TILE_HALF_MAX_Y 9

// The triangle whose right angle is at the lowest x and the lowest y.
#define QDR_TILE_SLOPE_MIN_X_MIN_Y 10

// The triangle whose right angle is at the highest x and the lowest y.
#define QDR_TILE_SLOPE_MAX_X_MIN_Y 11

// The triangle whose right angle is at the lowest x and the highest y.
#define QDR_TILE_SLOPE_MIN_X_MAX_Y 12

// The triangle whose right angle is at the highest x and the highest y.
#define QDR_TILE_SLOPE_MAX_X_MAX_Y 13

// Any other polygon. Only `qdr_tile_grid_set_polygon` can set one.
#define QDR_TILE_POLYGON 14

// They are a pair now, and weren't before.
#define QDR_EVENT_BEGAN 1

// They were a pair, and one has moved away, or was changed, disabled or removed.
#define QDR_EVENT_ENDED 2

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library, which must be no older than the header's `QDR_VERSION`.
uint32_t qdr_version(void);

// Makes an empty index. It needs no bounds and no cell size.
QdrStatus qdr_box_index_new(struct QdrBoxIndex **out);

// Frees an index.
void qdr_box_index_free(struct QdrBoxIndex *index);

// Switches method, keeping the boxes.
QdrStatus qdr_box_index_set_method(struct QdrBoxIndex *index, QdrMethod method);

// Sets the most pairs or neighbours that one call may find.
QdrStatus qdr_box_index_set_pair_limit(struct QdrBoxIndex *index, size_t limit);

// Replaces the boxes. Call it each frame with all of them, in any order.
QdrStatus qdr_box_index_rebuild(struct QdrBoxIndex *index,
                                const struct QdrAabb *boxes,
                                size_t length);

// Lists each overlapping pair once, lower item first. The order of the pairs may differ between
// machines, so sort them for lockstep.
QdrStatus qdr_box_index_pairs(struct QdrBoxIndex *index,
                              struct QdrItemPair *out,
                              size_t capacity,
                              size_t *count);

// Lists each overlap between two different indexes, with `a` from `index` and `b` from `other`.
QdrStatus qdr_box_index_pairs_with(struct QdrBoxIndex *index,
                                   const struct QdrBoxIndex *other,
                                   struct QdrItemPair *out,
                                   size_t capacity,
                                   size_t *count);

// Lists the items that overlap an area, in an order that may differ between machines.
QdrStatus qdr_box_index_in_aabb(const struct QdrBoxIndex *index,
                                struct QdrAabb area,
                                uint32_t *out,
                                size_t capacity,
                                size_t *count);

// Lists the `k` boxes nearest to a point, nearest first. `max_distance` may be infinite.
QdrStatus qdr_box_index_k_nearest(const struct QdrBoxIndex *index,
                                  struct QdrVec2 point,
                                  size_t k,
                                  float max_distance,
                                  struct QdrNeighbor *out,
                                  size_t capacity,
                                  size_t *count);

// Lists every box's `k` nearest others, as a table in which item i's start at `i * k`, nearest
// first. Places left over have `QDR_NO_ITEM` and an infinite distance.
QdrStatus qdr_box_index_k_nearest_each(struct QdrBoxIndex *index,
                                       size_t k,
                                       float max_distance,
                                       struct QdrNeighbor *out,
                                       size_t capacity,
                                       size_t *count);

// Finds the first box on the way from `from` to `from + delta`.
QdrStatus qdr_box_index_cast_ray(const struct QdrBoxIndex *index,
                                 struct QdrVec2 from,
                                 struct QdrVec2 delta,
                                 struct QdrBoxHit *out);

// Lists every box that a ray hits, first to last.
QdrStatus qdr_box_index_cast_ray_all(const struct QdrBoxIndex *index,
                                     struct QdrVec2 from,
                                     struct QdrVec2 delta,
                                     struct QdrBoxHit *out,
                                     size_t capacity,
                                     size_t *count);

// A solid collider at the origin, on layer 1, that meets everything and has a bounciness of 1.
struct QdrCollider qdr_collider_default(void);

// Adds a collider that is a copy of a shape, and gives its id.
QdrStatus qdr_world_insert_shape(struct QdrWorld *world,
                                 const struct QdrShape *shape,
                                 const struct QdrCollider *collider,
                                 QdrId *out);

// Adds a collider that is a copy of a whole grid, and gives its id. To edit it from then on, use
// the `qdr_world_` functions for tiles.
QdrStatus qdr_world_insert_tiles(struct QdrWorld *world,
                                 const struct QdrTileGrid *grid,
                                 const struct QdrCollider *collider,
                                 QdrId *out);

// Gives a collider's place and settings. The mass is 0 if it is still and can't be pushed.
QdrStatus qdr_world_collider(const struct QdrWorld *world, QdrId id, struct QdrCollider *out);

// Replaces a collider's shape or grid with this shape.
QdrStatus qdr_world_set_shape(struct QdrWorld *world, QdrId id, const struct QdrShape *shape);

// Replaces the number attached to a collider.
QdrStatus qdr_world_set_tag(struct QdrWorld *world, QdrId id, uint64_t tag);

// Sets the layers that a collider is on.
QdrStatus qdr_world_set_layers(struct QdrWorld *world, QdrId id, uint64_t layers);

// Sets the layers that a collider meets.
QdrStatus qdr_world_set_mask(struct QdrWorld *world, QdrId id, uint64_t mask);

// Makes a collider scenery, or frees it.
QdrStatus qdr_world_set_fixed(struct QdrWorld *world, QdrId id, bool is_fixed);

// Makes a collider a sensor, or solid.
QdrStatus qdr_world_set_sensor(struct QdrWorld *world, QdrId id, bool is_sensor);

// Switches a collider on or off.
QdrStatus qdr_world_set_enabled(struct QdrWorld *world, QdrId id, bool is_enabled);

// Makes a shape one-way, or with a zero vector, solid from every side.
QdrStatus qdr_world_set_one_way(struct QdrWorld *world, QdrId id, struct QdrVec2 facing);

// Sets a collider's velocity, making it a body.
QdrStatus qdr_world_set_velocity(struct QdrWorld *world, QdrId id, struct QdrVec2 velocity);

// Sets a collider's mass, making it a body.
QdrStatus qdr_world_set_mass(struct QdrWorld *world, QdrId id, float mass);

// Sets a collider's bounciness, from 0 to 1.
QdrStatus qdr_world_set_bounciness(struct QdrWorld *world, QdrId id, float bounciness);

// Lists rectangles that cover the full tiles, and then those of the one-way tiles. Slopes and
// other polygons are left to `qdr_tile_grid_polygons`.
QdrStatus qdr_tile_grid_rects(const struct QdrTileGrid *grid,
                              const struct QdrExport *options,
                              struct QdrTileRect *out,
                              size_t capacity,
                              size_t *count);

// Lists the cells that hold slopes, halves and other polygons. `qdr_tile_grid_points` gives
// their corners.
QdrStatus qdr_tile_grid_polygons(const struct QdrTileGrid *grid,
                                 const struct QdrExport *options,
                                 struct QdrCell *out,
                                 size_t capacity,
                                 size_t *count);

// Lists the corners of the loops around the full and shaped tiles, one loop after another.
QdrStatus qdr_tile_grid_outlines(const struct QdrTileGrid *grid,
                                 const struct QdrExport *options,
                                 struct QdrOutlinePoint *out,
                                 size_t capacity,
                                 size_t *count);

// A turn by an angle in radians, with the same bits on every machine.
struct QdrRotation qdr_rotation_radians(float angle);

// A turn by an angle in degrees. Multiples of 90 are exact.
struct QdrRotation qdr_rotation_degrees(float angle);

// A turn's angle in radians, from -pi to pi.
float qdr_rotation_to_radians(struct QdrRotation rotation);

// Makes an empty grid, whose cells have this width and height.
QdrStatus qdr_tile_grid_new(struct QdrVec2 cell_size, struct QdrTileGrid **out);

// Frees a grid. Colliders that were made from it are not affected.
void qdr_tile_grid_free(struct QdrTileGrid *grid);

// Gives the width and height of a cell.
QdrStatus qdr_tile_grid_cell_size(const struct QdrTileGrid *grid, struct QdrVec2 *out);

// Gives the tile in a cell.
QdrStatus qdr_tile_grid_get(const struct QdrTileGrid *grid,
                            struct QdrCell cell,
                            struct QdrTile *out);

// Lists the corners of a cell's tile, where the cell runs from (0, 0) to (1, 1).
QdrStatus qdr_tile_grid_points(const struct QdrTileGrid *grid,
                               struct QdrCell cell,
                               struct QdrVec2 *out,
                               size_t capacity,
                               size_t *count);

// Puts a tile in a cell.
QdrStatus qdr_tile_grid_set(struct QdrTileGrid *grid, struct QdrCell cell, struct QdrTile tile);

// Puts a convex polygon in a cell, where the cell runs from (0, 0) to (1, 1).
QdrStatus qdr_tile_grid_set_polygon(struct QdrTileGrid *grid,
                                    struct QdrCell cell,
                                    uint16_t material,
                                    const struct QdrVec2 *points,
                                    size_t length);

// Sets every cell of an area from an array, row by row from the lowest y.
QdrStatus qdr_tile_grid_set_area(struct QdrTileGrid *grid,
                                 struct QdrCellArea area,
                                 const struct QdrTile *tiles,
                                 size_t length);

// Puts one tile in every cell of an area. An empty tile digs them out.
QdrStatus qdr_tile_grid_fill_rect(struct QdrTileGrid *grid,
                                  struct QdrCellArea area,
                                  struct QdrTile tile);

// Puts one tile in each cell whose centre is in a circle, given in the grid's frame and units.
QdrStatus qdr_tile_grid_fill_circle(struct QdrTileGrid *grid,
                                    struct QdrVec2 center,
                                    float radius,
                                    struct QdrTile tile);

// Lists the chunks that have changed since the last call that succeeded, by y and then x.
QdrStatus qdr_tile_grid_take_changed_chunks(struct QdrTileGrid *grid,
                                            struct QdrCell *out,
                                            size_t capacity,
                                            size_t *count);

// A mover that slides, walks up slopes of 50 degrees, and climbs no steps.
struct QdrMover qdr_mover_default(struct QdrVec2 up);

// Moves a collider by `delta`, sliding along what is in the way. First it is carried by what it
// stood on, and pushed out of anything that it is inside.
QdrStatus qdr_world_move_by(struct QdrWorld *world,
                            QdrId id,
                            struct QdrVec2 delta,
                            const struct QdrMover *mover,
                            struct QdrMoved *out);

// `qdr_world_move_by`, for a move that also turns, drops through ledges, rides a named deck or
// is only a preview.
QdrStatus qdr_world_move_with(struct QdrWorld *world,
                              QdrId id,
                              const struct QdrMove *request,
                              const struct QdrMover *mover,
                              struct QdrMoved *out);

// Lists what the latest move ran into or crossed, in order.
QdrStatus qdr_world_last_hits(const struct QdrWorld *world,
                              struct QdrHit *out,
                              size_t capacity,
                              size_t *count);

// Moves every body on by `dt` seconds. Nothing tunnels, however fast.
QdrStatus qdr_world_step(struct QdrWorld *world, float dt);

// Lists the impacts of the latest step, in order of time.
QdrStatus qdr_world_last_impacts(const struct QdrWorld *world,
                                 struct QdrImpact *out,
                                 size_t capacity,
                                 size_t *count);

// Lists the colliders that contain a point. Like every query, it sorts its list, and finds
// nothing if given a NaN.
QdrStatus qdr_query_at_point(const struct QdrWorld *world,
                             const struct QdrFilter *filter,
                             struct QdrVec2 point,
                             QdrId *out,
                             size_t capacity,
                             size_t *count);

// Lists the colliders whose shapes overlap an area.
QdrStatus qdr_query_in_aabb(const struct QdrWorld *world,
                            const struct QdrFilter *filter,
                            struct QdrAabb area,
                            QdrId *out,
                            size_t capacity,
                            size_t *count);

// Lists the colliders that have any part within `radius` of `center`.
QdrStatus qdr_query_within(const struct QdrWorld *world,
                           const struct QdrFilter *filter,
                           struct QdrVec2 center,
                           float radius,
                           QdrId *out,
                           size_t capacity,
                           size_t *count);

// Lists the colliders that a shape would overlap.
QdrStatus qdr_query_overlapping(const struct QdrWorld *world,
                                const struct QdrFilter *filter,
                                const struct QdrShape *shape,
                                struct QdrPose at,
                                QdrId *out,
                                size_t capacity,
                                size_t *count);

// Lists the other colliders that one overlaps, among those that its layers and mask meet.
QdrStatus qdr_query_touching(const struct QdrWorld *world,
                             const struct QdrFilter *filter,
                             QdrId id,
                             QdrId *out,
                             size_t capacity,
                             size_t *count);

// Lists the tiles that overlap an area.
QdrStatus qdr_query_cells_in_aabb(const struct QdrWorld *world,
                                  const struct QdrFilter *filter,
                                  struct QdrAabb area,
                                  struct QdrFoundTile *out,
                                  size_t capacity,
                                  size_t *count);

// Lists the tiles that a shape would overlap.
QdrStatus qdr_query_cells_overlapping(const struct QdrWorld *world,
                                      const struct QdrFilter *filter,
                                      const struct QdrShape *shape,
                                      struct QdrPose at,
                                      struct QdrFoundTile *out,
                                      size_t capacity,
                                      size_t *count);

// Finds the nearest collider within `max_distance`, which may be infinite.
QdrStatus qdr_query_nearest(const struct QdrWorld *world,
                            const struct QdrFilter *filter,
                            struct QdrVec2 point,
                            float max_distance,
                            struct QdrNearest *out);

// Lists the `k` nearest colliders within `max_distance`, nearest first.
QdrStatus qdr_query_k_nearest(const struct QdrWorld *world,
                              const struct QdrFilter *filter,
                              struct QdrVec2 point,
                              size_t k,
                              float max_distance,
                              struct QdrNearest *out,
                              size_t capacity,
                              size_t *count);

// Finds the first hit of a ray from `from` to `from + delta`.
QdrStatus qdr_query_cast_ray(const struct QdrWorld *world,
                             const struct QdrFilter *filter,
                             struct QdrVec2 from,
                             struct QdrVec2 delta,
                             struct QdrHit *out);

// Lists every hit of a ray, in order.
QdrStatus qdr_query_cast_ray_all(const struct QdrWorld *world,
                                 const struct QdrFilter *filter,
                                 struct QdrVec2 from,
                                 struct QdrVec2 delta,
                                 struct QdrHit *out,
                                 size_t capacity,
                                 size_t *count);

// Says whether a ray hits anything, as for a line of sight.
QdrStatus qdr_query_cast_ray_any(const struct QdrWorld *world,
                                 const struct QdrFilter *filter,
                                 struct QdrVec2 from,
                                 struct QdrVec2 delta,
                                 bool *out);

// Finds the first hit of a shape that moves from `at` by `delta`, without turning.
QdrStatus qdr_query_cast_shape(const struct QdrWorld *world,
                               const struct QdrFilter *filter,
                               const struct QdrShape *shape,
                               struct QdrPose at,
                               struct QdrVec2 delta,
                               struct QdrHit *out);

// Lists the first hit on each collider in a moving shape's way, in order.
QdrStatus qdr_query_cast_shape_all(const struct QdrWorld *world,
                                   const struct QdrFilter *filter,
                                   const struct QdrShape *shape,
                                   struct QdrPose at,
                                   struct QdrVec2 delta,
                                   struct QdrHit *out,
                                   size_t capacity,
                                   size_t *count);

// Finds the first hit that a collider would have if it moved by `delta`.
QdrStatus qdr_query_cast_collider(const struct QdrWorld *world,
                                  const struct QdrFilter *filter,
                                  QdrId id,
                                  struct QdrVec2 delta,
                                  struct QdrHit *out);

// Lists the first hit of each bullet that has one, in the order of the bullets.
QdrStatus qdr_query_cast_bullets(const struct QdrWorld *world,
                                 const struct QdrFilter *filter,
                                 const struct QdrBullet *bullets,
                                 size_t length,
                                 struct QdrBulletHit *out,
                                 size_t capacity,
                                 size_t *count);

// Makes a circle about the origin. A radius of 0 makes a point.
QdrStatus qdr_shape_circle(float radius, struct QdrShape **out);

// Makes a rectangle of this full size, centred on the origin.
QdrStatus qdr_shape_rect(float width, float height, struct QdrShape **out);

// Makes everything within `radius` of the line from `a` to `b`. A radius of 0 makes a segment.
QdrStatus qdr_shape_capsule(struct QdrVec2 a,
                            struct QdrVec2 b,
                            float radius,
                            struct QdrShape **out);

// Makes a polygon or a chain.
QdrStatus qdr_shape_from_points(QdrPointsKind kind,
                                const struct QdrVec2 *points,
                                size_t length,
                                struct QdrShape **out);

// Makes one shape of several, each at its own pose. Nothing snags where they join.
QdrStatus qdr_shape_compound(const struct QdrShape *const *parts,
                             const struct QdrPose *poses,
                             size_t length,
                             struct QdrShape **out);

// Makes a shape that is another grown by `radius` on every side, which rounds its corners.
QdrStatus qdr_shape_rounded(const struct QdrShape *shape, float radius, struct QdrShape **out);

// Makes a shape that is another stretched along its axes. A negative factor mirrors it. A shape
// with a radius needs factors of the same size.
QdrStatus qdr_shape_scaled(const struct QdrShape *shape,
                           struct QdrVec2 factor,
                           struct QdrShape **out);

// Frees a shape. Colliders that were made from it are not affected.
void qdr_shape_free(struct QdrShape *shape);

// The message of this thread's latest error, in UTF-8, or "" if it has had none. The next error
// on this thread overwrites it.
const char *qdr_last_error(void);

// Lists every pair once, sorted by id.
QdrStatus qdr_world_pairs(struct QdrWorld *world,
                          struct QdrPair *out,
                          size_t capacity,
                          size_t *count);

// Lists the pairs that have one collider on a layer of `first` and the other on one of `second`,
// without paying for the rest.
QdrStatus qdr_world_pairs_between(struct QdrWorld *world,
                                  uint64_t first,
                                  uint64_t second,
                                  struct QdrPair *out,
                                  size_t capacity,
                                  size_t *count);

// Lists the contacts of every pair, sorted by id. Sensors and one-way things make none.
QdrStatus qdr_world_contacts(struct QdrWorld *world,
                             struct QdrContact *out,
                             size_t capacity,
                             size_t *count);

// Lists one collider's contacts. It is `a` in some and `b` in others.
QdrStatus qdr_world_contacts_of(struct QdrWorld *world,
                                QdrId id,
                                struct QdrContact *out,
                                size_t capacity,
                                size_t *count);

// Lists the pairs that began or ended since the last call. After a short buffer, the next call
// lists the same events again, followed by any newer ones.
QdrStatus qdr_world_events(struct QdrWorld *world,
                           struct QdrEvent *out,
                           size_t capacity,
                           size_t *count);

// Makes an empty world.
QdrStatus qdr_world_new(struct QdrWorld **out);

// Frees a world and its colliders.
void qdr_world_free(struct QdrWorld *world);

// Makes `target` a snapshot of `source`, to save or restore for rollback. The same calls on it
// then give the same ids, events and bits. It allocates nothing once warm.
QdrStatus qdr_world_copy(struct QdrWorld *target, const struct QdrWorld *source);

// Switches method, which changes only speed.
QdrStatus qdr_world_set_method(struct QdrWorld *world, QdrMethod method);

// Sets the most pairs or contacts that one call may find.
QdrStatus qdr_world_set_pair_limit(struct QdrWorld *world, size_t limit);

// Does now the indexing that the next query would. It changes only speed, and is worth calling
// after many moves if queries follow on several threads.
QdrStatus qdr_world_prepare(struct QdrWorld *world);

// Lists every collider's id, in order.
QdrStatus qdr_world_ids(const struct QdrWorld *world, QdrId *out, size_t capacity, size_t *count);

// Says whether the id's collider is still here.
QdrStatus qdr_world_contains(const struct QdrWorld *world, QdrId id, bool *out);

// Removes a collider. What it was touching gets an ended event.
QdrStatus qdr_world_remove(struct QdrWorld *world, QdrId id);

// Removes every collider, and keeps the memory.
QdrStatus qdr_world_clear(struct QdrWorld *world);

// Gives a collider's position and rotation.
QdrStatus qdr_world_pose(const struct QdrWorld *world, QdrId id, struct QdrPose *out);

// Gives an upright box around a collider.
QdrStatus qdr_world_aabb(const struct QdrWorld *world, QdrId id, struct QdrAabb *out);

// Puts a collider somewhere else, without regard to what is in the way.
QdrStatus qdr_world_set_position(struct QdrWorld *world, QdrId id, struct QdrVec2 position);

// Sets position and rotation together.
QdrStatus qdr_world_set_pose(struct QdrWorld *world, QdrId id, struct QdrPose pose);

// Puts each `ids[i]` at `positions[i]`, in one call. If any one is
// refused, nothing moves.
QdrStatus qdr_world_set_positions(struct QdrWorld *world,
                                  const QdrId *ids,
                                  const struct QdrVec2 *positions,
                                  size_t length);

// Lists the position of each of `ids`, as after a step.
QdrStatus qdr_world_positions(const struct QdrWorld *world,
                              const QdrId *ids,
                              size_t length,
                              struct QdrVec2 *out,
                              size_t capacity,
                              size_t *count);

// Gives the tile in one cell of a collider's grid.
QdrStatus qdr_world_tile(const struct QdrWorld *world,
                         QdrId id,
                         struct QdrCell cell,
                         struct QdrTile *out);

// Sets one cell of a collider's grid. The next query sees the change.
QdrStatus qdr_world_set_tile(struct QdrWorld *world,
                             QdrId id,
                             struct QdrCell cell,
                             struct QdrTile tile);

// `qdr_tile_grid_set_area`, for a collider's grid.
QdrStatus qdr_world_set_tile_area(struct QdrWorld *world,
                                  QdrId id,
                                  struct QdrCellArea area,
                                  const struct QdrTile *tiles,
                                  size_t length);

// `qdr_tile_grid_fill_rect`, for a collider's grid.
QdrStatus qdr_world_fill_rect(struct QdrWorld *world,
                              QdrId id,
                              struct QdrCellArea area,
                              struct QdrTile tile);

// `qdr_tile_grid_fill_circle`, for a collider's grid. The circle is in the grid's own frame.
QdrStatus qdr_world_fill_circle(struct QdrWorld *world,
                                QdrId id,
                                struct QdrVec2 center,
                                float radius,
                                struct QdrTile tile);

// Makes a copy of a collider's grid, to export or to edit. They share chunks until one changes.
QdrStatus qdr_world_copy_tiles(const struct QdrWorld *world, QdrId id, struct QdrTileGrid **out);

// Replaces a collider's shape or grid with a copy of this grid.
QdrStatus qdr_world_set_tiles(struct QdrWorld *world, QdrId id, const struct QdrTileGrid *grid);

// Makes a collider of each piece of a grid that no edge joins to its largest piece. With an area,
// it looks only at what digging there has cut loose; with null, at the whole grid.
QdrStatus qdr_world_split_islands(struct QdrWorld *world, QdrId id, const struct QdrCellArea *area);

// Lists the colliders that the latest `qdr_world_split_islands` made.
QdrStatus qdr_world_last_islands(const struct QdrWorld *world,
                                 QdrId *out,
                                 size_t capacity,
                                 size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUADRILLE_H */
