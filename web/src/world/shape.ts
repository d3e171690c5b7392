// Shapes, which are plain data.

import { ShapeType } from "../../generated/world/raw.js";
import { type Arguments, checkArray, checkObject, refuse } from "../arguments.js";
import type { Vec2 } from "../geometry.js";
import { readVec, type Results } from "../results.js";

/** Where a shape is. A positive angle, in radians, turns the x axis towards the y axis. */
export interface Pose {
  position?: Vec2 | undefined;
  angle?: number | undefined;
}

/** One of the shapes in a compound. */
export interface Part extends Pose {
  shape: Shape;
}

/**
 * The form of a collider, about its own origin. It is plain data, which can be kept as JSON, and is
 * checked where it is used. A `radius` grows it on every side, which rounds its corners.
 */
export type Shape =
  | { type: "circle"; radius: number }
  | { type: "rect"; width: number; height: number; radius?: number }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; radius?: number }
  | { type: "concave"; points: readonly Vec2[]; radius?: number }
  | { type: "chain"; points: readonly Vec2[]; closed?: boolean; radius?: number }
  | { type: "compound"; parts: readonly Part[] };

export const Shape = {
  circle: (radius: number): Shape => ({ type: "circle", radius }),
  /** A rectangle of this full size, centred on the origin. */
  rect: (width: number, height: number, radius = 0): Shape => ({ type: "rect", width, height, radius }),
  /** Everything within `radius` of the line from `a` to `b`. */
  capsule: (a: Vec2, b: Vec2, radius: number): Shape => ({ type: "capsule", a, b, radius }),
  /** A line, which blocks from both sides. */
  segment: (a: Vec2, b: Vec2): Shape => ({ type: "capsule", a, b, radius: 0 }),
  /** A convex polygon, in either winding. */
  polygon: (points: readonly Vec2[], radius = 0): Shape => ({ type: "polygon", points, radius }),
  /** A solid polygon of any outline that doesn't cross itself. */
  concave: (points: readonly Vec2[], radius = 0): Shape => ({ type: "concave", points, radius }),
  /** A line through points. */
  chain: (points: readonly Vec2[], radius = 0): Shape => ({ type: "chain", points, closed: false, radius }),
  /** A chain whose last point is joined to its first. It is hollow, so it can keep things in. */
  closedChain: (points: readonly Vec2[], radius = 0): Shape => ({ type: "chain", points, closed: true, radius }),
  /** Several shapes as one. Nothing snags where they join. */
  compound: (parts: readonly Part[]): Shape => ({ type: "compound", parts }),
} as const;

const ORIGIN: Vec2 = { x: 0, y: 0 };
/** This also stops a compound that holds itself. */
const MAX_NESTING = 32;

/** @internal */
export function putPose(list: Arguments, pose: Pose): Arguments {
  checkObject("pose", pose);
  // A bare point would pass for a pose with nothing set.
  if (pose.position === undefined && "x" in pose) refuse("pose.position", undefined, "the point, as in { position }");
  return list.vec("position", pose.position ?? ORIGIN).number("angle", pose.angle ?? 0);
}

/** @internal */
export function putShape(list: Arguments, shape: Shape, nesting = 0): Arguments {
  checkObject("shape", shape);
  const { type }: { type: string } = shape;
  switch (shape.type) {
    case "circle":
      return list.put(ShapeType.Circle).number("radius", shape.radius);
    case "rect":
      list.put(ShapeType.Rect).number("radius", shape.radius ?? 0);
      return list.number("width", shape.width).number("height", shape.height);
    case "capsule":
      return list.put(ShapeType.Capsule).number("radius", shape.radius).vec("a", shape.a).vec("b", shape.b);
    case "polygon":
      return list.put(ShapeType.Polygon).number("radius", shape.radius ?? 0).points(shape.points);
    case "concave":
      return list.put(ShapeType.Concave).number("radius", shape.radius ?? 0).points(shape.points);
    case "chain":
      return list.put(ShapeType.Chain).number("radius", shape.radius ?? 0).flag(shape.closed).points(shape.points);
    case "compound":
      if (nesting === MAX_NESTING) throw new RangeError(`compounds are nested more than ${String(MAX_NESTING)} deep`);
      checkArray("parts", shape.parts);
      list.put(ShapeType.Compound).put(0).put(shape.parts.length);
      for (const part of shape.parts) putPose(putShape(list, part.shape, nesting + 1), part);
      return list;
    default:
      return refuse("shape.type", type, "circle, rect, capsule, polygon, concave, chain or compound");
  }
}

const READERS: Record<number, (from: Results, radius: number) => Shape> = {
  [ShapeType.Circle]: (_, radius) => Shape.circle(radius),
  [ShapeType.Rect]: (from, radius) => Shape.rect(from.number(), from.number(), radius),
  [ShapeType.Capsule]: (from, radius) => Shape.capsule(from.vec(), from.vec(), radius),
  [ShapeType.Polygon]: (from, radius) => Shape.polygon(from.counted(readVec), radius),
  [ShapeType.Concave]: (from, radius) => Shape.concave(from.counted(readVec), radius),
  [ShapeType.Chain]: (from, radius) => (from.flag() ? Shape.closedChain : Shape.chain)(from.counted(readVec), radius),
  [ShapeType.Compound]: (from) => Shape.compound(from.counted(readPart)),
};

function readPart(from: Results): Part {
  return { shape: readShape(from), position: from.vec(), angle: from.number() };
}

/** @internal */
export function readShape(from: Results): Shape {
  return READERS[from.number()](from, from.number());
}
