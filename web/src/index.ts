// The entry point `quadrille`: every public name.

export * from "./small.js";
export type { Floats, Id, Ids, Layers } from "./geometry.js";
export type { ColliderOptions, ColliderSettings, Material } from "./world/collider.js";
export type { BulletHit, Filter, FoundTile, Gap, Hit, Nearest, NearestTo, Within } from "./world/hits.js";
export type { BrokenJoint, JointId, JointOptions, JointState, Motor, Spring } from "./world/joint.js";
export type { MoveOptions, Moved, Mover, MoveResponse } from "./world/mover.js";
export { type Part, type Pose, Shape } from "./world/shape.js";
export type { Cell, CellArea, CellRect, GridOptions, Merge, Outline, Patch, Side, Tile } from "./world/tile.js";
export type { TileGrid } from "./world/tile-grid.js";
export { type CrowdOptions, World, type WorldOptions } from "./world/world.js";
export type { Contact, DebugLine, Impact, MovedBody, PairEvent } from "./world/rows.js";
