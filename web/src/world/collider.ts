// What a collider is made from.

import { type Arguments, checkObject, checkOptions } from "../arguments.js";
import type { Layers, Vec2 } from "../geometry.js";
import { putShape, type Shape } from "./shape.js";
import { type GridOptions, MAX_MATERIAL, putGrid } from "./tile.js";

/** Settings for a grid's tiles of one material. Whatever is not set is the collider's own. */
export interface Material {
  friction?: number;
  bounciness?: number;
  density?: number;
  surfaceSpeed?: number;
  /** These tiles block only the movers and bodies on these layers: 0 for water or a ladder. */
  blocks?: Layers;
}

/** A collider's settings. The world has a getter and a setter for each. */
export interface ColliderSettings {
  /** The centre of a shape, or the lowest corner of a grid's cell (0, 0). The default is the origin. */
  position?: Vec2;
  /** In radians, from the x axis towards the y axis. The world gives it from -π to π. */
  angle?: number;
  /** The layers that it is on. The default is 1. */
  layers?: Layers;
  /** The layers that it meets; by default, all. Two colliders meet only if each has the other in its mask. */
  mask?: Layers;
  /** A whole number of your own, such as an entity. Hits and events carry it. */
  tag?: number;
  /** Marks scenery, which costs nothing per frame and makes no pair with other scenery. */
  fixed?: boolean;
  /** A sensor is in pairs and events, but blocks nothing. */
  sensor?: boolean;
  /** While this is false, nothing meets it or finds it. */
  enabled?: boolean;
  /** Makes a shape a ledge. This vector points out of the side that blocks. */
  oneWay?: Vec2;
  /** Makes it a rigid body, which falls, spins, rubs and stacks as the world steps. */
  rigid?: boolean;
  /** Keeps a rigid body from being turned. */
  rotationLocked?: boolean;
  /** Makes it a body, which the world's step moves. Unless it is rigid, it bounces and never spins. */
  velocity?: Vec2;
  /** In radians a second. */
  angularVelocity?: number;
  /** Makes it a body of this mass. Nothing deflects `Infinity`, which suits a lift. */
  mass?: number;
  /** Its mass for each unit of area. The default is 1. */
  density?: number;
  /** How it grips rigid bodies. The default is 0.6. */
  friction?: number;
  /** How much of an impact's speed comes back, from 0 to 1. The default is 1, or 0 if it is rigid. */
  bounciness?: number;
  /** The share of its velocity that a rigid body loses each second. */
  linearDamping?: number;
  /** The share of its spin that a rigid body loses each second. */
  angularDamping?: number;
  /** Multiplies the gravity that a body feels. */
  gravityScale?: number;
  /** Makes it a conveyor, whose surface runs round it at this speed. */
  surfaceSpeed?: number;
  /** For a grid, the settings of each material, by its number. */
  materials?: Readonly<Record<number, Material>>;
}

/** A shape or a grid of tiles, and its settings. */
export type ColliderOptions = ColliderSettings & ({ shape: Shape; tiles?: never } | { tiles: GridOptions; shape?: never });

/** These go to wasm last, in this order. */
const NUMBERS = [
  "angularVelocity", "mass", "density", "friction", "bounciness", "linearDamping", "angularDamping", "gravityScale",
  "surfaceSpeed",
] as const;
const OPTIONS = new Set<keyof ColliderOptions>([
  "shape", "tiles", "position", "angle", "layers", "mask", "tag", "fixed", "sensor", "enabled", "oneWay", "rigid",
  "rotationLocked", "velocity", ...NUMBERS, "materials",
]);
const MATERIAL_NUMBERS = ["friction", "bounciness", "density", "surfaceSpeed"] as const;
const MATERIAL_OPTIONS = new Set<keyof Material>([...MATERIAL_NUMBERS, "blocks"]);

/** @internal */
export function putTag(list: Arguments, tag: number): Arguments {
  return list.integer("tag", tag, 0, Number.MAX_SAFE_INTEGER);
}

/** @internal */
export function putMaterial(list: Arguments, number: number, material: Material): Arguments {
  checkOptions("a material", material, MATERIAL_OPTIONS);
  list.integer("material", number, 0, MAX_MATERIAL);
  for (const name of MATERIAL_NUMBERS) list.maybeNumber(name, material[name]);
  return list.maybeLayers("blocks", material.blocks);
}

/** @internal */
export function putCollider(list: Arguments, collider: ColliderOptions): Arguments {
  checkOptions("a collider", collider, OPTIONS);
  const { shape, tiles, tag, materials } = collider;
  if (!shape === !tiles) throw new TypeError("a collider must have a shape or tiles, and not both");
  list.flag(!shape);
  if (shape) putShape(list, shape);
  else putGrid(list, tiles);
  list.maybeVec("position", collider.position).maybeNumber("angle", collider.angle);
  list.maybeLayers("layers", collider.layers).maybeLayers("mask", collider.mask);
  if (list.given(tag)) putTag(list, tag);
  list.flag(collider.fixed).flag(collider.sensor).flag(!(collider.enabled ?? true)).maybeVec("oneWay", collider.oneWay);
  list.flag(collider.rigid).flag(collider.rotationLocked).maybeVec("velocity", collider.velocity);
  for (const name of NUMBERS) list.maybeNumber(name, collider[name]);
  if (!materials) return list.put(0);
  checkObject("materials", materials);
  const entries = Object.entries(materials);
  list.put(entries.length);
  for (const [number, material] of entries) putMaterial(list, Number(number), material);
  return list;
}
