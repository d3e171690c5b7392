// The entry point `quadrille/box-index`, whose wasm has nothing else.

export { BoxIndex, type BoxHit, type Neighbor, type NeighborOf, type Pair } from "./box-index.js";
export type { Aabb, Numbers, Vec2 } from "./geometry.js";
export type { Table } from "./table.js";
