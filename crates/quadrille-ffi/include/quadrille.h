// Quadrille: fast, exact collision for 2D games. MIT OR Apache-2.0.
//
// Errors    A call that can fail returns a QdrStatus. After any but QDR_OK, qdr_last_error() has
//           the message. A refused edit changes nothing. Later versions may add codes.
// Pointers  A null pointer is an error, unless the function says otherwise, or it is an array of
//           length 0. Any other must be valid and aligned, and no output may overlap an input.
//           No pointer is kept after a call, but for the arrays that you give to a filter.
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

// The tiles of one chunk, apart from any grid. Make it on any thread, and put it in a grid in
// constant time. It never changes.
typedef struct QdrTileChunk QdrTileChunk;

// A sparse grid of tiles, with no bounds to declare.
typedef struct QdrTileGrid QdrTileGrid;

// A set of colliders. It needs no bounds and no update call: every question sees every edit.
typedef struct QdrWorld QdrWorld;

// A turn, as the direction of the turned x axis: its cosine and sine. It may have any length,
// and all zeros is no turn.
typedef struct QdrRotation {
    float cosine;
    float sine;
} QdrRotation;

// A point or a direction.
typedef struct QdrVec2 {
    float x;
    float y;
} QdrVec2;

// A position and a rotation. A local point is turned first, and then moved.
typedef struct QdrPose {
    struct QdrVec2 position;
    struct QdrRotation rotation;
} QdrPose;

// How a call ended: `QDR_OK`, or one of the `QDR_ERROR_` codes.
typedef int32_t QdrStatus;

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

// Names one collider of one world, and of that world's copies. It is never 0, and never given
// out twice.
typedef uint64_t QdrId;

// What a joint allows. The function of the same name tells of each.
typedef uint32_t QdrJointKind;

// The bits of `QdrJoint.flags`.
typedef uint32_t QdrJointFlags;

// Holds a rigid body to another collider, or to the world. Points are in the world, as the bodies
// stand now, and angles and slides count from this moment. Leave zero whatever you don't need.
typedef struct QdrJoint {
    // The first body, or 0 for the world.
    QdrId a;
    // The second body, or 0 for the world.
    QdrId b;
    QdrJointKind kind;
    QdrJointFlags flags;
    // Where they are joined, or the end of a rod, a rope or a spring that is on `a`.
    struct QdrVec2 point;
    // The end of a rod, a rope or a spring that is on `b`.
    struct QdrVec2 second_point;
    // The way that a slider or a wheel slides. It turns with `a`.
    struct QdrVec2 axis;
    // That of a rod, a rope or a spring, where 0 stands for the distance between its points.
    float length;
    // The least angle, slide or distance. There are no limits if both are 0.
    float low;
    // The greatest.
    float high;
    float motor_speed;
    // The most force that the motor has, or torque for an angle. It may be infinite.
    float max_force;
    // How many times a second its spring would swing. With 0 it has none, or its kind's own.
    float hertz;
    // At 0 the spring swings on, and at 1 it just fails to overshoot.
    float damping_ratio;
    // The force that breaks it, unless that is 0.
    float break_force;
    // The torque that breaks it, unless that is 0.
    float break_torque;
    uint32_t reserved[11];
} QdrJoint;

// Names one joint of one world, and of that world's copies. It is never 0, and never given out
// twice.
typedef uint64_t QdrJointId;

// A joint as it stands, or as it stood when it broke.
typedef struct QdrJointState {
    QdrJointId id;
    // The first body, or 0 for the world.
    QdrId a;
    // The second body, or 0 for the world.
    QdrId b;
    // Its point on `a`, in the world.
    struct QdrVec2 point_a;
    // Its point on `b`, in the world.
    struct QdrVec2 point_b;
    // The mean force on `b`, in the last step that it was awake.
    struct QdrVec2 force;
    float torque;
    // How far `b` has turned from `a`, from -pi to pi. It is 0 in a broken joint.
    float angle;
    // How far a slider or a wheel has slid, or else how far apart the points are. It is 0 in a
    // broken joint.
    float distance;
    uint32_t reserved[5];
} QdrJointState;

// How a collider moves, and the settings for that which `QdrCollider` doesn't have.
typedef struct QdrBody {
    // A rigid body's is that of its centre of mass.
    struct QdrVec2 velocity;
    // In the world. It is zero unless the body is rigid, and so is the inertia.
    struct QdrVec2 center_of_mass;
    // In radians a second.
    float angular_velocity;
    // It is infinite if the collider can't be pushed.
    float mass;
    float inertia;
    float density;
    float friction;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    float surface_speed;
    bool is_rigid;
    bool is_rotation_locked;
    bool is_asleep;
    uint32_t reserved[10];
} QdrBody;

// A grid's cell, which covers x to x + 1 by y to y + 1, times the cell size.
typedef struct QdrCell {
    int32_t x;
    int32_t y;
} QdrCell;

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
    // The impulse that `b` took along the normal, and `a` against it.
    float impulse;
    uint32_t reserved[4];
} QdrImpact;

// Where a step has left a body.
typedef struct QdrMovedBody {
    QdrId id;
    uint64_t tag;
    struct QdrPose pose;
} QdrMovedBody;

// How a crowd is moved. Leave zero whatever you don't need.
typedef struct QdrCrowdOptions {
    // How many times the agents are pushed apart, up to 256. With 0, the library chooses. If it
    // is negative, they pass through each other.
    int32_t rounds;
    uint32_t reserved[7];
} QdrCrowdOptions;

// The bits of `QdrMover.flags`.
typedef uint32_t QdrMoverFlags;

// How a collider moves. It holds only settings, so one can serve any number of colliders. Start
// from `qdr_mover_default`, or from all zeros. It slides along whatever is on none of the layers
// named here.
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
    // The steepest slope that counts as ground, from 0 to 89. If this and the snap are both 0,
    // both have their defaults.
    float max_slope_degrees;
    // The highest step that it walks up.
    float step_height;
    // How far down it is pulled to keep it on the ground. If negative, the library chooses.
    float snap;
    QdrMoverFlags flags;
    // How far it may be nudged aside to get round a corner that it barely clips.
    float corner_correction;
    // How many seconds a move stands for, as conveyors and pushes need to know. 0 stands for 1/60.
    float time_step;
    // Its weight among rigid bodies, which it then bears on and pushes. With 0, it pushes nothing.
    float mass;
    uint32_t reserved[7];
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

// Says whether a query may find a collider. It must return without changing the world. It runs on
// the calling thread, unless the query says otherwise.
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
    // Where `qdr_filter_exclude_all` and `qdr_filter_ignore_materials` keep their arrays. Leave it
    // to them.
    uint32_t lists[6];
    uint32_t reserved[1];
} QdrFilter;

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

// A collider that is within reach of one of many points.
typedef struct QdrWithin {
    // The point's place in the array.
    uint64_t point;
    QdrId id;
} QdrWithin;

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

// One of the nearest colliders to one of many points.
typedef struct QdrPointNearest {
    // The point's place in the array.
    uint64_t point;
    struct QdrNearest nearest;
} QdrPointNearest;

// The form of a tile. No direction is up, so sides and corners are named by their coordinates.
typedef uint16_t QdrTileForm;

// What one cell holds.
typedef struct QdrTile {
    QdrTileForm form;
    // A number whose meaning is yours. Hits carry it.
    uint16_t material;
} QdrTile;

// A tile that a query found.
typedef struct QdrFoundTile {
    // The grid.
    QdrId id;
    struct QdrCell cell;
    struct QdrTile tile;
    uint32_t reserved[3];
} QdrFoundTile;

// What `qdr_shape_from_points` makes of its points.
typedef uint32_t QdrPointsKind;

// What a shape is. Later versions may add kinds.
typedef uint32_t QdrShapeKind;

// A shape's kind and sizes.
typedef struct QdrShapeInfo {
    QdrShapeKind kind;
    // That of a circle or a capsule, or the rounding of another shape.
    float radius;
    // A rectangle's width and height, before rounding.
    struct QdrVec2 size;
    // How far it reaches from its origin.
    float bounding_radius;
    // How thin it is at its thinnest.
    float thickness;
    bool is_convex;
    uint32_t reserved[5];
} QdrShapeInfo;

// What a shape or a grid weighs at a density of 1.
typedef struct QdrMassProperties {
    float area;
    // The centre of mass, in its own frame.
    struct QdrVec2 center;
    // The moment of inertia about that.
    float inertia;
} QdrMassProperties;

// What a line belongs to. Later versions may add kinds.
typedef uint32_t QdrLineKind;

// A line to draw.
typedef struct QdrDebugLine {
    struct QdrVec2 from;
    struct QdrVec2 to;
    QdrLineKind kind;
    uint32_t reserved[1];
} QdrDebugLine;

// The distance between two things.
typedef struct QdrGap {
    // 0 if they overlap.
    float distance;
    // The closest point of the first.
    struct QdrVec2 point_a;
    // The closest point of the second.
    struct QdrVec2 point_b;
    // False if either is empty or at no valid place, and the rest is then zero.
    bool found;
    uint32_t reserved[2];
} QdrGap;

// Where two shapes overlap, and how to part them.
typedef struct QdrShapeContact {
    // A unit vector from the first to the second.
    struct QdrVec2 normal;
    // How far the second must go along the normal to only touch.
    float depth;
    struct QdrVec2 point;
    // The other end, where edges lie along each other. Otherwise it is the same point.
    struct QdrVec2 second_point;
    uint32_t piece_a;
    uint32_t piece_b;
    // False if they are apart, and the rest is then zero.
    bool found;
    bool has_second_point;
    uint32_t reserved[2];
} QdrShapeContact;

// Where a ray or a moving shape meets a shape.
typedef struct QdrShapeHit {
    // How much of the move was made first, from 0 to 1.
    float fraction;
    struct QdrVec2 point;
    // A unit vector out of the surface, towards the caster.
    struct QdrVec2 normal;
    uint32_t piece;
    // False if nothing was hit, and the rest is then zero.
    bool found;
    bool started_inside;
    uint32_t reserved[3];
} QdrShapeHit;

// How full tiles are gathered into rectangles. None overlap, whichever is used.
typedef uint32_t QdrMerge;

// The bits of `QdrExport.flags`.
typedef uint32_t QdrExportFlags;

// What to export from a grid. All zeros, or a null pointer, is the whole grid in the fewest
// rectangles.
typedef struct QdrExport {
    QdrMerge merge;
    QdrExportFlags flags;
    // The chunk, counted in chunks, if the flags ask for one.
    struct QdrCell chunk;
    uint32_t reserved[8];
} QdrExport;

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

// A cell that holds a tile.
typedef struct QdrCellTile {
    struct QdrCell cell;
    struct QdrTile tile;
} QdrCellTile;

// The bits of `QdrCollider.flags`.
typedef uint32_t QdrColliderFlags;

// A collider's place and settings. Start from `qdr_collider_default` or `qdr_collider_rigid`.
typedef struct QdrCollider {
    struct QdrPose pose;
    // The layers that it is on, one bit each. On none, nothing meets or finds it.
    uint64_t layers;
    // The layers that it meets. A pair needs each one's mask to have one of the other's layers.
    uint64_t mask;
    // A number of your own, such as an entity. Hits and events carry it.
    uint64_t tag;
    QdrColliderFlags flags;
    // How much of an impact's speed comes back, from 0 to 1. A rigid body's is not set if it is
    // negative, which counts as 0 but lets bouncing bodies rebound by their own.
    float bounciness;
    // Unless it is zero, a shape blocks only on the side that this points out of.
    struct QdrVec2 one_way;
    // Unless this and the mass are zero, it is a body, which `qdr_world_step` moves.
    struct QdrVec2 velocity;
    // A body's mass, where 0 stands for 1, or for what a rigid body's density gives. Nothing
    // deflects an infinite mass.
    float mass;
    uint32_t reserved[15];
} QdrCollider;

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

// How boxes are found. Every method gives the same answers.
typedef uint32_t QdrMethod;

// The size of an index, and the work of its latest search for pairs.
typedef struct QdrStats {
    // Colliders or boxes.
    uint64_t items;
    // The index's cells or nodes.
    uint64_t cells;
    // How many times two boxes were compared.
    uint64_t tests;
    uint64_t pairs;
    // The depth of the deepest cell.
    uint32_t depth;
    QdrMethod method;
    uint32_t reserved[6];
} QdrStats;

// The bits of `QdrMaterial.flags`, which say which of its settings count.
typedef uint32_t QdrMaterialFlags;

// Settings for the tiles of one material in a grid. One counts if it isn't 0, or if its flag is
// set. The rest are the collider's own.
typedef struct QdrMaterial {
    // The tiles block only the movers and bodies on these layers: none, for water or a ladder.
    uint64_t blocks;
    float surface_speed;
    float friction;
    float bounciness;
    float density;
    QdrMaterialFlags flags;
    uint32_t reserved[5];
} QdrMaterial;

// Settings that a method otherwise chooses from the boxes, as it does for any that is 0.
typedef struct QdrTuning {
    // The side of a grid's cells.
    float cell_size;
    // How many boxes a quadtree's node holds before it splits.
    uint32_t node_capacity;
    // How many times a quadtree may split.
    uint32_t max_depth;
    uint32_t reserved[5];
} QdrTuning;

// The call succeeded.
#define QDR_OK 0

// A pointer that was needed is null.
#define QDR_ERROR_NULL_POINTER 1

// An id names no collider or joint in this world.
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

// A save is cut short, damaged, or from a later version.
#define QDR_ERROR_BAD_SAVE 9

// See `qdr_joint_hinge`.
#define QDR_JOINT_HINGE 1

// See `qdr_joint_slider`.
#define QDR_JOINT_SLIDER 2

// See `qdr_joint_weld`.
#define QDR_JOINT_WELD 3

// See `qdr_joint_rod`.
#define QDR_JOINT_ROD 4

// See `qdr_joint_rope`.
#define QDR_JOINT_ROPE 5

// See `qdr_joint_spring`.
#define QDR_JOINT_SPRING 6

// See `qdr_joint_wheel`.
#define QDR_JOINT_WHEEL 7

// See `qdr_joint_grab`.
#define QDR_JOINT_GRAB 8

// Lets the two bodies collide with each other.
#define QDR_JOINT_COLLIDE 1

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

// Leaves out sensors.
#define QDR_FILTER_SOLID 1

// Leaves out one-way colliders and one-way tiles.
#define QDR_FILTER_IGNORE_ONE_WAY 2

// A convex polygon, in either winding.
#define QDR_POINTS_CONVEX 0

// A solid polygon of any outline that doesn't cross itself.
#define QDR_POINTS_CONCAVE 1

// A line through the points, which blocks from both sides.
#define QDR_POINTS_CHAIN 2

// A chain whose last point is joined to its first. It is hollow.
#define QDR_POINTS_CLOSED_CHAIN 3

// A circle about the origin.
#define QDR_SHAPE_CIRCLE 1

// A rectangle about the origin.
#define QDR_SHAPE_RECT 2

// A capsule or a segment. Its two points are the centres of its ends.
#define QDR_SHAPE_CAPSULE 3

// A convex polygon. Its points run anticlockwise if y points up.
#define QDR_SHAPE_POLYGON 4

// A solid polygon that may be concave.
#define QDR_SHAPE_CONCAVE 5

// A line through points.
#define QDR_SHAPE_CHAIN 6

// A chain whose last point is joined to its first.
#define QDR_SHAPE_CLOSED_CHAIN 7

// Several shapes as one.
#define QDR_SHAPE_COMPOUND 8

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

// Scenery: it costs nothing per frame, and makes no pair with other scenery.
#define QDR_COLLIDER_FIXED 1

// In pairs and events, but it makes no contacts and blocks nothing.
#define QDR_COLLIDER_SENSOR 2

// Switched off: in no pair, and found by no query.
#define QDR_COLLIDER_DISABLED 4

// A rigid body, which falls, spins, rubs and stacks. Start from `qdr_collider_rigid`, as the
// default collider has a bounciness of 1.
#define QDR_COLLIDER_RIGID 8

// They are a pair now, and weren't before.
#define QDR_EVENT_BEGAN 1

// They were a pair, and one has moved away, or was changed, disabled or removed.
#define QDR_EVENT_ENDED 2

// A solid collider that isn't fixed, or a shape by itself.
#define QDR_LINE_MOVING 0

// A solid, fixed collider.
#define QDR_LINE_FIXED 1

// A sensor.
#define QDR_LINE_SENSOR 2

// A collider that is switched off.
#define QDR_LINE_DISABLED 3

// A cell or node of the index.
#define QDR_LINE_INDEX 4

// A contact's point or normal.
#define QDR_LINE_CONTACT 5

// A rigid body that is asleep.
#define QDR_LINE_ASLEEP 6

// A joint.
#define QDR_LINE_JOINT 7

// Its surface speed counts.
#define QDR_MATERIAL_SURFACE_SPEED 1

// Its friction counts.
#define QDR_MATERIAL_FRICTION 2

// Its bounciness counts.
#define QDR_MATERIAL_BOUNCINESS 4

// Its density counts.
#define QDR_MATERIAL_DENSITY 8

// The layers that it blocks count.
#define QDR_MATERIAL_BLOCKS 16

// The default, and the fastest.
#define QDR_METHOD_AUTO 0

// Tests every box against every other.
#define QDR_METHOD_BRUTE_FORCE 1

// A uniform grid.
#define QDR_METHOD_GRID 2

// A loose quadtree.
#define QDR_METHOD_QUADTREE 3

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library, which must be no older than the header's `QDR_VERSION`.
uint32_t qdr_version(void);

// A turn by an angle in radians, with the same bits on every machine.
struct QdrRotation qdr_rotation_radians(float angle);

// A turn by an angle in degrees. Multiples of 90 are exact.
struct QdrRotation qdr_rotation_degrees(float angle);

// A turn's angle in radians, from -pi to pi.
float qdr_rotation_to_radians(struct QdrRotation rotation);

// A point of a pose's own frame, in the world.
struct QdrVec2 qdr_pose_to_world(struct QdrPose pose, struct QdrVec2 local);

// A point of the world, in a pose's own frame.
struct QdrVec2 qdr_pose_to_local(struct QdrPose pose, struct QdrVec2 point);

// The message of this thread's latest error, in UTF-8, or "" if it has had none. The next error
// on this thread overwrites it.
const char *qdr_last_error(void);

// Makes an empty index. It needs no bounds and no cell size.
QdrStatus qdr_box_index_new(struct QdrBoxIndex **out);

// Frees an index.
void qdr_box_index_free(struct QdrBoxIndex *index);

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

// Says whether a ray hits any box.
QdrStatus qdr_box_index_cast_ray_any(const struct QdrBoxIndex *index,
                                     struct QdrVec2 from,
                                     struct QdrVec2 delta,
                                     bool *out);

// Gives the number of boxes.
QdrStatus qdr_box_index_count(const struct QdrBoxIndex *index, size_t *out);

// Pins two bodies together at a point, about which they may turn. Its limits, motor and spring
// work on the angle.
struct QdrJoint qdr_joint_hinge(QdrId a, QdrId b, struct QdrVec2 at);

// Lets `b` slide along an axis, and not turn from `a`. Its limits, motor and spring work on the
// slide.
struct QdrJoint qdr_joint_slider(QdrId a, QdrId b, struct QdrVec2 at, struct QdrVec2 axis);

// Holds two bodies together as one. With a spring, it bends.
struct QdrJoint qdr_joint_weld(QdrId a, QdrId b, struct QdrVec2 at);

// Keeps a point of each body at one distance.
struct QdrJoint qdr_joint_rod(QdrId a, QdrId b, struct QdrVec2 on_a, struct QdrVec2 on_b);

// A rod that only pulls. With a motor it is a winch.
struct QdrJoint qdr_joint_rope(QdrId a, QdrId b, struct QdrVec2 on_a, struct QdrVec2 on_b);

// A rod that is springy.
struct QdrJoint qdr_joint_spring(QdrId a,
                                 QdrId b,
                                 struct QdrVec2 on_a,
                                 struct QdrVec2 on_b,
                                 float hertz,
                                 float damping_ratio);

// Lets a wheel turn, and ride on a spring along an axis of the chassis. Its motor works on the
// angle, and its limits on the slide.
struct QdrJoint qdr_joint_wheel(QdrId chassis, QdrId wheel, struct QdrVec2 at, struct QdrVec2 axis);

// Takes hold of a point of a body, and pulls it to wherever `qdr_world_set_joint_target` says, as
// a pointer drags things.
struct QdrJoint qdr_joint_grab(QdrId body, struct QdrVec2 at);

// Adds a joint, and gives its id. It goes when either of its colliders is removed.
QdrStatus qdr_world_insert_joint(struct QdrWorld *world,
                                 const struct QdrJoint *joint,
                                 QdrJointId *out);

// Removes a joint.
QdrStatus qdr_world_remove_joint(struct QdrWorld *world, QdrJointId id);

// Says whether a joint is still here.
QdrStatus qdr_world_contains_joint(const struct QdrWorld *world, QdrJointId id, bool *out);

// Gives a joint's bodies, place and load.
QdrStatus qdr_world_joint(const struct QdrWorld *world, QdrJointId id, struct QdrJointState *out);

// Lists every joint's id, in order.
QdrStatus qdr_world_joint_ids(const struct QdrWorld *world,
                              QdrJointId *out,
                              size_t capacity,
                              size_t *count);

// Lists the joints that broke in the latest step, under their load or because their cell had been
// dug.
QdrStatus qdr_world_broken_joints(const struct QdrWorld *world,
                                  struct QdrJointState *out,
                                  size_t capacity,
                                  size_t *count);

// Sets a joint's motor. With a force of 0 it runs free.
QdrStatus qdr_world_set_joint_motor(struct QdrWorld *world,
                                    QdrJointId id,
                                    float speed,
                                    float max_force);

// Keeps a joint's angle, slide or distance within a range.
QdrStatus qdr_world_set_joint_limits(struct QdrWorld *world, QdrJointId id, float low, float high);

// Takes a joint's limits away.
QdrStatus qdr_world_clear_joint_limits(struct QdrWorld *world, QdrJointId id);

// Sets a joint's spring.
QdrStatus qdr_world_set_joint_spring(struct QdrWorld *world,
                                     QdrJointId id,
                                     float hertz,
                                     float damping_ratio);

// Sets the length of a rod, a rope or a spring.
QdrStatus qdr_world_set_joint_length(struct QdrWorld *world, QdrJointId id, float distance);

// Sets the point of the world that a grab pulls towards.
QdrStatus qdr_world_set_joint_target(struct QdrWorld *world, QdrJointId id, struct QdrVec2 target);

// Gives how a collider moves, whether or not it is a body.
QdrStatus qdr_world_body(const struct QdrWorld *world, QdrId id, struct QdrBody *out);

// Gives the velocity of the point of a collider that is at this place in the world, spin included.
QdrStatus qdr_world_velocity_at(const struct QdrWorld *world,
                                QdrId id,
                                struct QdrVec2 point,
                                struct QdrVec2 *out);

// Makes a collider a rigid body, and frees it if it was fixed. With false, a rigid body stops
// being a body of any kind.
QdrStatus qdr_world_set_rigid(struct QdrWorld *world, QdrId id, bool is_rigid);

// Sets a collider's mass for each unit of area, which is 1 at first. A mass that was set overrides
// it.
QdrStatus qdr_world_set_density(struct QdrWorld *world, QdrId id, float density);

// Sets how a collider grips rigid bodies, which is 0.6 at first. Two use the geometric mean of
// theirs.
QdrStatus qdr_world_set_friction(struct QdrWorld *world, QdrId id, float friction);

// Sets how fast a rigid body, or another body of infinite mass, turns.
QdrStatus qdr_world_set_angular_velocity(struct QdrWorld *world,
                                         QdrId id,
                                         float radians_per_second);

// Slows a rigid body by this share of its velocity each second.
QdrStatus qdr_world_set_linear_damping(struct QdrWorld *world, QdrId id, float damping);

// Slows a rigid body's spin by this share each second.
QdrStatus qdr_world_set_angular_damping(struct QdrWorld *world, QdrId id, float damping);

// Multiplies the gravity that a body feels.
QdrStatus qdr_world_set_gravity_scale(struct QdrWorld *world, QdrId id, float scale);

// Keeps contacts, joints and torques from turning a rigid body, or lets them.
QdrStatus qdr_world_set_rotation_locked(struct QdrWorld *world, QdrId id, bool is_locked);

// Gives a body an impulse at a point of the world, which changes its velocity at once.
QdrStatus qdr_world_apply_impulse(struct QdrWorld *world,
                                  QdrId id,
                                  struct QdrVec2 impulse,
                                  struct QdrVec2 at);

// Changes a rigid body's spin at once, by this impulse over its inertia.
QdrStatus qdr_world_apply_angular_impulse(struct QdrWorld *world, QdrId id, float impulse);

// Pushes a rigid body at a point of the world for the whole of the next step, and no longer.
QdrStatus qdr_world_apply_force(struct QdrWorld *world,
                                QdrId id,
                                struct QdrVec2 force,
                                struct QdrVec2 at);

// Turns a rigid body for the whole of the next step, and no longer.
QdrStatus qdr_world_apply_torque(struct QdrWorld *world, QdrId id, float torque);

// Moves every body on by `dt` seconds. Nothing tunnels, however fast.
QdrStatus qdr_world_step(struct QdrWorld *world, float dt);

// Lists the impacts of the latest step, in order of time.
QdrStatus qdr_world_last_impacts(const struct QdrWorld *world,
                                 struct QdrImpact *out,
                                 size_t capacity,
                                 size_t *count);

// Lists the bodies that the latest step moved or turned, in no set order: those to draw again. Any
// that were removed since are left out.
QdrStatus qdr_world_moved_bodies(const struct QdrWorld *world,
                                 struct QdrMovedBody *out,
                                 size_t capacity,
                                 size_t *count);

// Gives the acceleration of gravity.
QdrStatus qdr_world_gravity(const struct QdrWorld *world, struct QdrVec2 *out);

// Sets the acceleration of gravity, which is zero at first. Bodies of finite mass feel it.
QdrStatus qdr_world_set_gravity(struct QdrWorld *world, struct QdrVec2 gravity);

// Says whether rigid bodies that have come to rest may sleep, as they may at first.
QdrStatus qdr_world_set_sleeping(struct QdrWorld *world, bool is_allowed);

// Sets the most impacts that one bouncing body may have in a step, which is 16 at first.
QdrStatus qdr_world_set_impact_limit(struct QdrWorld *world, uint32_t limit);

// Moves each `ids[i]` by `deltas[i]`, pushes them apart, and lists where each ends. They yield to
// each other, the heavier less, and never enter anything else. If one is refused, nothing moves.
// After a short buffer, nothing has moved either.
QdrStatus qdr_world_move_crowd(struct QdrWorld *world,
                               const QdrId *ids,
                               const struct QdrVec2 *deltas,
                               size_t length,
                               struct QdrVec2 *out,
                               size_t capacity,
                               size_t *count);

// `qdr_world_move_crowd`, with more or less time spent on keeping agents apart.
QdrStatus qdr_world_move_crowd_with(struct QdrWorld *world,
                                    const QdrId *ids,
                                    const struct QdrVec2 *deltas,
                                    size_t length,
                                    struct QdrCrowdOptions options,
                                    struct QdrVec2 *out,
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

// Works out a move, and changes nothing. Many may run at once.
QdrStatus qdr_world_preview_move(const struct QdrWorld *world,
                                 QdrId id,
                                 const struct QdrMove *request,
                                 const struct QdrMover *mover,
                                 struct QdrMoved *out);

// Lists what a move would run into or cross, in order, and changes nothing.
QdrStatus qdr_world_preview_hits(const struct QdrWorld *world,
                                 QdrId id,
                                 const struct QdrMove *request,
                                 const struct QdrMover *mover,
                                 struct QdrHit *out,
                                 size_t capacity,
                                 size_t *count);

// Gives a mover another shape if there is room for it, as to crouch or stand up, and says whether
// there was. Its feet stay where they are.
QdrStatus qdr_world_change_shape(struct QdrWorld *world,
                                 QdrId id,
                                 const struct QdrShape *shape,
                                 const struct QdrMover *mover,
                                 bool *out);

// Says whether `qdr_world_change_shape` would, without doing it.
QdrStatus qdr_world_has_room(const struct QdrWorld *world,
                             QdrId id,
                             const struct QdrShape *shape,
                             const struct QdrMover *mover,
                             bool *out);

// Lists the first hit of each bullet that has one, in the order of the bullets.
QdrStatus qdr_query_cast_bullets(const struct QdrWorld *world,
                                 const struct QdrFilter *filter,
                                 const struct QdrBullet *bullets,
                                 size_t length,
                                 struct QdrBulletHit *out,
                                 size_t capacity,
                                 size_t *count);

// Lists the colliders within `radius` of each of `centers`, by center and then by id. It is
// several times as fast as a call for each, and may call a predicate on several threads at once.
QdrStatus qdr_query_within_each(const struct QdrWorld *world,
                                const struct QdrFilter *filter,
                                const struct QdrVec2 *centers,
                                size_t length,
                                float radius,
                                struct QdrWithin *out,
                                size_t capacity,
                                size_t *count);

// Lists the `k` nearest colliders to each of `points`, by point and then nearest first. It may
// call a predicate on several threads at once.
QdrStatus qdr_query_k_nearest_each(const struct QdrWorld *world,
                                   const struct QdrFilter *filter,
                                   const struct QdrVec2 *points,
                                   size_t length,
                                   size_t k,
                                   float max_distance,
                                   struct QdrPointNearest *out,
                                   size_t capacity,
                                   size_t *count);

// `qdr_query_cast_bullets`, which also gives each body that is hit an impulse of this size, along
// the bullet's path. It may call a predicate on several threads at once. It does nothing, and
// reports a short buffer, unless there is room for every bullet to hit.
QdrStatus qdr_world_shoot(struct QdrWorld *world,
                          const struct QdrFilter *filter,
                          const struct QdrBullet *bullets,
                          size_t length,
                          float impulse,
                          struct QdrBulletHit *out,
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

// Makes a filter leave out these colliders too, in place of any earlier list. A long list is
// quickest if it is sorted. The filter points to the array, so keep that for as long as you use
// it.
QdrStatus qdr_filter_exclude_all(struct QdrFilter *filter, const QdrId *ids, size_t length);

// Makes a filter take tiles of these materials for empty, in place of any earlier list. The filter
// points to the array, so keep that for as long as you use it.
QdrStatus qdr_filter_ignore_materials(struct QdrFilter *filter,
                                      const uint16_t *materials,
                                      size_t length);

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

// Lists the tiles that contain a point.
QdrStatus qdr_query_cells_at_point(const struct QdrWorld *world,
                                   const struct QdrFilter *filter,
                                   struct QdrVec2 point,
                                   struct QdrFoundTile *out,
                                   size_t capacity,
                                   size_t *count);

// Lists the tiles that have any part within `radius` of `center`.
QdrStatus qdr_query_cells_within(const struct QdrWorld *world,
                                 const struct QdrFilter *filter,
                                 struct QdrVec2 center,
                                 float radius,
                                 struct QdrFoundTile *out,
                                 size_t capacity,
                                 size_t *count);

// Lists the tiles that a collider overlaps, in the grids that its layers and mask meet.
QdrStatus qdr_query_cells_touching(const struct QdrWorld *world,
                                   const struct QdrFilter *filter,
                                   QdrId id,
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

// Gives a shape's kind and sizes.
QdrStatus qdr_shape_info(const struct QdrShape *shape, struct QdrShapeInfo *out);

// Lists the points of a polygon or a chain, or the ends of a capsule. Other shapes have none.
QdrStatus qdr_shape_points(const struct QdrShape *shape,
                           struct QdrVec2 *out,
                           size_t capacity,
                           size_t *count);

// Lists the pose of each part of a compound. Other shapes have none.
QdrStatus qdr_shape_part_poses(const struct QdrShape *shape,
                               struct QdrPose *out,
                               size_t capacity,
                               size_t *count);

// Makes a copy of one part of a compound.
QdrStatus qdr_shape_copy_part(const struct QdrShape *shape, size_t index, struct QdrShape **out);

// Lists the pose of each of the convex pieces that hits and contacts name. A convex shape is its
// own piece.
QdrStatus qdr_shape_piece_poses(const struct QdrShape *shape,
                                struct QdrPose *out,
                                size_t capacity,
                                size_t *count);

// Makes a copy of one convex piece.
QdrStatus qdr_shape_copy_piece(const struct QdrShape *shape, size_t index, struct QdrShape **out);

// Gives the upright box around a shape at a pose.
QdrStatus qdr_shape_aabb(const struct QdrShape *shape, struct QdrPose at, struct QdrAabb *out);

// Gives a shape's area, centroid and inertia.
QdrStatus qdr_shape_mass_properties(const struct QdrShape *shape, struct QdrMassProperties *out);

// Lists the lines that draw a shape at a pose.
QdrStatus qdr_shape_outline(const struct QdrShape *shape,
                            struct QdrPose at,
                            struct QdrDebugLine *out,
                            size_t capacity,
                            size_t *count);

// Says whether two shapes overlap or touch.
QdrStatus qdr_shape_overlaps(const struct QdrShape *shape,
                             struct QdrPose at,
                             const struct QdrShape *other,
                             struct QdrPose other_at,
                             bool *out);

// Says whether a shape overlaps an area.
QdrStatus qdr_shape_overlaps_aabb(const struct QdrShape *shape,
                                  struct QdrPose at,
                                  struct QdrAabb area,
                                  bool *out);

// Says whether a point is in a shape, or on its edge.
QdrStatus qdr_shape_contains_point(const struct QdrShape *shape,
                                   struct QdrPose at,
                                   struct QdrVec2 point,
                                   bool *out);

// Finds the distance between two shapes.
QdrStatus qdr_shape_distance(const struct QdrShape *shape,
                             struct QdrPose at,
                             const struct QdrShape *other,
                             struct QdrPose other_at,
                             struct QdrGap *out);

// Finds the distance from a shape to a point.
QdrStatus qdr_shape_closest_point(const struct QdrShape *shape,
                                  struct QdrPose at,
                                  struct QdrVec2 point,
                                  struct QdrGap *out);

// Finds the deepest contact of two shapes.
QdrStatus qdr_shape_contact(const struct QdrShape *shape,
                            struct QdrPose at,
                            const struct QdrShape *other,
                            struct QdrPose other_at,
                            struct QdrShapeContact *out);

// Lists every contact of two shapes.
QdrStatus qdr_shape_contacts(const struct QdrShape *shape,
                             struct QdrPose at,
                             const struct QdrShape *other,
                             struct QdrPose other_at,
                             struct QdrShapeContact *out,
                             size_t capacity,
                             size_t *count);

// Finds where a shape that moves by `delta`, without turning, meets another.
QdrStatus qdr_shape_cast(const struct QdrShape *shape,
                         struct QdrPose at,
                         struct QdrVec2 delta,
                         const struct QdrShape *other,
                         struct QdrPose other_at,
                         struct QdrShapeHit *out);

// Finds where a ray from `from` to `from + delta` meets a shape.
QdrStatus qdr_shape_cast_ray(const struct QdrShape *shape,
                             struct QdrPose at,
                             struct QdrVec2 from,
                             struct QdrVec2 delta,
                             struct QdrShapeHit *out);

// The chunk that holds a cell.
struct QdrCell qdr_tile_chunk_of(struct QdrCell cell);

// Makes a chunk of 64 by 64 tiles, given row by row from the lowest y.
QdrStatus qdr_tile_chunk_new(const struct QdrTile *tiles, size_t length, struct QdrTileChunk **out);

// Frees a chunk. Grids that it was put in are not affected.
void qdr_tile_chunk_free(struct QdrTileChunk *chunk);

// Gives the tile in a cell. Cell numbers wrap at 64, so a grid's own numbers work too.
QdrStatus qdr_tile_chunk_get(const struct QdrTileChunk *chunk,
                             struct QdrCell cell,
                             struct QdrTile *out);

// Lists the chunks that hold tiles, by y and then x.
QdrStatus qdr_tile_grid_chunks(const struct QdrTileGrid *grid,
                               struct QdrCell *out,
                               size_t capacity,
                               size_t *count);

// Makes a copy of one chunk, which shares its tiles.
QdrStatus qdr_tile_grid_copy_chunk(const struct QdrTileGrid *grid,
                                   struct QdrCell key,
                                   struct QdrTileChunk **out);

// Replaces a whole chunk.
QdrStatus qdr_tile_grid_insert_chunk(struct QdrTileGrid *grid,
                                     struct QdrCell key,
                                     const struct QdrTileChunk *chunk);

// Empties a whole chunk.
QdrStatus qdr_tile_grid_remove_chunk(struct QdrTileGrid *grid, struct QdrCell key);

// Lists the chunks that have changed since the last call that succeeded, by y and then x.
QdrStatus qdr_tile_grid_take_changed_chunks(struct QdrTileGrid *grid,
                                            struct QdrCell *out,
                                            size_t capacity,
                                            size_t *count);

// Lists the chunks whose tiles differ between two grids, by y and then x. It is quick where one is
// a copy of the other, and unlike the list of changed chunks, it is right after a rollback.
QdrStatus qdr_tile_grid_diff_chunks(const struct QdrTileGrid *grid,
                                    const struct QdrTileGrid *other,
                                    struct QdrCell *out,
                                    size_t capacity,
                                    size_t *count);

// `qdr_tile_grid_copy_chunk`, for a collider's grid.
QdrStatus qdr_world_copy_chunk(const struct QdrWorld *world,
                               QdrId id,
                               struct QdrCell key,
                               struct QdrTileChunk **out);

// `qdr_tile_grid_insert_chunk`, for a collider's grid.
QdrStatus qdr_world_insert_chunk(struct QdrWorld *world,
                                 QdrId id,
                                 struct QdrCell key,
                                 const struct QdrTileChunk *chunk);

// `qdr_tile_grid_remove_chunk`, for a collider's grid.
QdrStatus qdr_world_remove_chunk(struct QdrWorld *world, QdrId id, struct QdrCell key);

// `qdr_tile_grid_take_changed_chunks`, for a collider's grid.
QdrStatus qdr_world_take_changed_chunks(struct QdrWorld *world,
                                        QdrId id,
                                        struct QdrCell *out,
                                        size_t capacity,
                                        size_t *count);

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

// Makes an empty grid, whose cells have this width and height.
QdrStatus qdr_tile_grid_new(struct QdrVec2 cell_size, struct QdrTileGrid **out);

// Frees a grid. Colliders that were made from it are not affected.
void qdr_tile_grid_free(struct QdrTileGrid *grid);

// Makes `target` a copy of `source`. They share chunks until one changes.
QdrStatus qdr_tile_grid_copy(struct QdrTileGrid *target, const struct QdrTileGrid *source);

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

// `qdr_tile_grid_fill_circle`, which also gives the cells that the circle lies within, as a split
// needs.
QdrStatus qdr_tile_grid_fill_circle_area(struct QdrTileGrid *grid,
                                         struct QdrVec2 center,
                                         float radius,
                                         struct QdrTile tile,
                                         struct QdrCellArea *out);

// Gives the number of cells that hold tiles.
QdrStatus qdr_tile_grid_count(const struct QdrTileGrid *grid, uint64_t *out);

// Lists the cells that hold tiles.
QdrStatus qdr_tile_grid_tiles(const struct QdrTileGrid *grid,
                              struct QdrCellTile *out,
                              size_t capacity,
                              size_t *count);

// Gives the least area that holds every tile, which is all zeros if there is none.
QdrStatus qdr_tile_grid_cell_bounds(const struct QdrTileGrid *grid, struct QdrCellArea *out);

// Gives the box around every tile, which is all zeros if there is none.
QdrStatus qdr_tile_grid_aabb(const struct QdrTileGrid *grid, struct QdrAabb *out);

// Gives the box of a cell, in the grid's frame.
QdrStatus qdr_tile_grid_cell_aabb(const struct QdrTileGrid *grid,
                                  struct QdrCell cell,
                                  struct QdrAabb *out);

// Gives the cell that holds a point of the grid's frame.
QdrStatus qdr_tile_grid_cell_at(const struct QdrTileGrid *grid,
                                struct QdrVec2 point,
                                struct QdrCell *out);

// Gives the area, centre of mass and inertia of the tiles.
QdrStatus qdr_tile_grid_mass_properties(const struct QdrTileGrid *grid,
                                        struct QdrMassProperties *out);

// Takes out each piece that no edge joins to the largest piece, and gives how many now wait for
// `qdr_tile_grid_take_island`. With an area, it looks only at what digging there has cut loose;
// with null, at the whole grid.
QdrStatus qdr_tile_grid_split_islands(struct QdrTileGrid *grid,
                                      const struct QdrCellArea *area,
                                      size_t *out);

// Makes a grid of the next piece that a split took out. Its cells keep their numbers.
QdrStatus qdr_tile_grid_take_island(struct QdrTileGrid *grid, struct QdrTileGrid **out);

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

// `qdr_tile_grid_fill_circle_area`, for a collider's grid.
QdrStatus qdr_world_fill_circle_area(struct QdrWorld *world,
                                     QdrId id,
                                     struct QdrVec2 center,
                                     float radius,
                                     struct QdrTile tile,
                                     struct QdrCellArea *out);

// `qdr_tile_grid_set_polygon`, for a collider's grid.
QdrStatus qdr_world_set_tile_polygon(struct QdrWorld *world,
                                     QdrId id,
                                     struct QdrCell cell,
                                     uint16_t material,
                                     const struct QdrVec2 *points,
                                     size_t length);

// `qdr_tile_grid_mass_properties`, for a collider's grid.
QdrStatus qdr_world_tile_mass_properties(const struct QdrWorld *world,
                                         QdrId id,
                                         struct QdrMassProperties *out);

// Makes a grid that you already have a copy of a collider's, as for exporting the chunks that were
// dug.
QdrStatus qdr_world_copy_tiles_into(const struct QdrWorld *world,
                                    QdrId id,
                                    struct QdrTileGrid *target);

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

// A solid collider at the origin, on layer 1, that meets everything and has a bounciness of 1.
struct QdrCollider qdr_collider_default(void);

// The default collider as a rigid body, which doesn't bounce. Its friction, density and the like
// have setters of their own.
struct QdrCollider qdr_collider_rigid(void);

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

// Adds a copy of one of `source`'s colliders, with every setting, and gives its id. The two worlds
// may be the same.
QdrStatus qdr_world_insert_copy(struct QdrWorld *world,
                                const struct QdrWorld *source,
                                QdrId id,
                                QdrId *out);

// Makes a copy of a collider's shape.
QdrStatus qdr_world_copy_shape(const struct QdrWorld *world, QdrId id, struct QdrShape **out);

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

// Lists the contacts of the pairs that `qdr_world_pairs_between` finds.
QdrStatus qdr_world_contacts_between(struct QdrWorld *world,
                                     uint64_t first,
                                     uint64_t second,
                                     struct QdrContact *out,
                                     size_t capacity,
                                     size_t *count);

// Lists one collider's contacts. It is `a` in some and `b` in others.
QdrStatus qdr_world_contacts_of(struct QdrWorld *world,
                                QdrId id,
                                struct QdrContact *out,
                                size_t capacity,
                                size_t *count);

// Lists one collider's contacts with those that a filter finds.
QdrStatus qdr_world_contacts_of_with(struct QdrWorld *world,
                                     const struct QdrFilter *filter,
                                     QdrId id,
                                     struct QdrContact *out,
                                     size_t capacity,
                                     size_t *count);

// Finds the distance between two colliders, and their closest points. A filter can leave tiles out
// of a grid, and nothing is found if that leaves none.
QdrStatus qdr_world_distance(const struct QdrWorld *world,
                             const struct QdrFilter *filter,
                             QdrId a,
                             QdrId b,
                             struct QdrGap *out);

// Lists the pairs that began or ended since the last call. After a short buffer, the next call
// lists the same events again, followed by any newer ones.
QdrStatus qdr_world_events(struct QdrWorld *world,
                           struct QdrEvent *out,
                           size_t capacity,
                           size_t *count);

// Lists the outlines of the colliders and tiles in view.
QdrStatus qdr_world_shape_lines(const struct QdrWorld *world,
                                struct QdrAabb view,
                                struct QdrDebugLine *out,
                                size_t capacity,
                                size_t *count);

// Lists the sides of the index's cells in view.
QdrStatus qdr_world_index_lines(const struct QdrWorld *world,
                                struct QdrAabb view,
                                struct QdrDebugLine *out,
                                size_t capacity,
                                size_t *count);

// Lists the points of every contact, each with its normal at this length.
QdrStatus qdr_world_contact_lines(struct QdrWorld *world,
                                  float normal_length,
                                  struct QdrDebugLine *out,
                                  size_t capacity,
                                  size_t *count);

// Lists the joints in view, and the points that bore on rigid bodies in the latest step, each with
// its normal at this length.
QdrStatus qdr_world_constraint_lines(const struct QdrWorld *world,
                                     struct QdrAabb view,
                                     float normal_length,
                                     struct QdrDebugLine *out,
                                     size_t capacity,
                                     size_t *count);

// Gives the size of the world's index, and the work of its latest call for pairs, contacts or
// events.
QdrStatus qdr_world_stats(const struct QdrWorld *world, struct QdrStats *out);

// Gives the size of the index, and the work of its latest search for pairs.
QdrStatus qdr_box_index_stats(const struct QdrBoxIndex *index, struct QdrStats *out);

// Makes an empty world.
QdrStatus qdr_world_new(struct QdrWorld **out);

// Frees a world and its colliders.
void qdr_world_free(struct QdrWorld *world);

// Makes `target` a snapshot of `source`, to save or restore for rollback. The same calls on it
// then give the same ids, events and bits. It allocates nothing once warm.
QdrStatus qdr_world_copy(struct QdrWorld *target, const struct QdrWorld *source);

// Sets the most pairs or contacts that one call may find.
QdrStatus qdr_world_set_pair_limit(struct QdrWorld *world, size_t limit);

// Does now the indexing that the next query would. It changes only speed, and is worth calling
// after many moves if queries follow on several threads.
QdrStatus qdr_world_prepare(struct QdrWorld *world);

// Lists every collider's id, in order.
QdrStatus qdr_world_ids(const struct QdrWorld *world, QdrId *out, size_t capacity, size_t *count);

// Gives the number of colliders.
QdrStatus qdr_world_count(const struct QdrWorld *world, size_t *out);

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

// Turns a collider about its position, without regard to what is in the way.
QdrStatus qdr_world_set_rotation(struct QdrWorld *world, QdrId id, struct QdrRotation rotation);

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

// Lists the pose of each of `ids`.
QdrStatus qdr_world_poses(const struct QdrWorld *world,
                          const QdrId *ids,
                          size_t length,
                          struct QdrPose *out,
                          size_t capacity,
                          size_t *count);

// Makes a collider a conveyor, whose surface runs round it at this speed: clockwise, if y points
// up.
QdrStatus qdr_world_set_surface_speed(struct QdrWorld *world, QdrId id, float speed);

// Replaces the settings of one of a grid's materials.
QdrStatus qdr_world_set_material(struct QdrWorld *world,
                                 QdrId id,
                                 uint16_t number,
                                 const struct QdrMaterial *material);

// Switches method, which changes only speed.
QdrStatus qdr_world_set_method(struct QdrWorld *world, QdrMethod method);

// Switches to a method with settings of your own.
QdrStatus qdr_world_set_method_with(struct QdrWorld *world,
                                    QdrMethod method,
                                    struct QdrTuning tuning);

// Switches method, keeping the boxes.
QdrStatus qdr_box_index_set_method(struct QdrBoxIndex *index, QdrMethod method);

// Switches to a method with settings of your own.
QdrStatus qdr_box_index_set_method_with(struct QdrBoxIndex *index,
                                        QdrMethod method,
                                        struct QdrTuning tuning);

// Gives a hash of the world's state, for finding the tick at which the players of a lockstep game
// went out of step. It is the same on every machine, within one version.
QdrStatus qdr_world_checksum(const struct QdrWorld *world, uint64_t *out);

// Lists the bytes of a saved world, which are the same on every machine. The method, the latest
// hits, impacts and islands, and events or changed chunks that a list had no room for are left
// out.
QdrStatus qdr_world_save(const struct QdrWorld *world,
                         uint8_t *out,
                         size_t capacity,
                         size_t *count);

// Makes the world that was saved, which goes on with the same ids, events and bits. Later versions
// open it too.
QdrStatus qdr_world_load(const uint8_t *bytes, size_t length, struct QdrWorld **out);

// Lists the bytes of a saved chunk.
QdrStatus qdr_tile_chunk_save(const struct QdrTileChunk *chunk,
                              uint8_t *out,
                              size_t capacity,
                              size_t *count);

// Makes the chunk that was saved.
QdrStatus qdr_tile_chunk_load(const uint8_t *bytes, size_t length, struct QdrTileChunk **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUADRILLE_H */
