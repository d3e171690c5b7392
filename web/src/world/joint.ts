// What a joint is made from, and what the world says of one.

import { type Arguments, checkArray, checkOptions } from "../arguments.js";
import type { Id, Vec2 } from "../geometry.js";
import type { Results } from "../results.js";

/** Names a joint of one world, and of its copies. It is never given out twice. */
export type JointId = number;

/** Drives a joint at a speed, with no more than a force, or a torque for an angle. At speed 0 it is a brake. */
export interface Motor {
  speed: number;
  maxForce: number;
}

/** It would swing `hertz` times a second, whatever the masses. At a damping ratio of 1 it doesn't overshoot. */
export interface Spring {
  hertz: number;
  dampingRatio: number;
}

interface Breakable {
  /** It breaks in a step in which its force is more than this. */
  breakForce?: number;
  breakTorque?: number;
}

interface Between extends Breakable {
  /** A collider, or `null` for the world itself. */
  a: Id | null;
  b: Id | null;
  /** Lets the two collide with each other, which by default they don't. */
  collide?: boolean;
}

interface Driven {
  /** The least and greatest angle, slide or distance. */
  limits?: readonly [number, number];
  motor?: Motor;
  spring?: Spring;
}

interface Stretched extends Between {
  onA: Vec2;
  onB: Vec2;
  /** The default is the distance between the points. */
  length?: number;
}

/**
 * A joint. Its points are in the world, as the bodies stand now, and its angles and slides count
 * from now.
 *
 * - A `hinge` pins two bodies together, and a `weld` also keeps them from turning.
 * - A `slider` lets `b` slide along an axis of `a`.
 * - A `rod` keeps two points at a distance, a `rope` only pulls, and a `spring` gives.
 * - A `wheel` `b` turns on a chassis `a`, and rides on a spring along its axis.
 * - A `grab` pulls a point of `b` to a target, as a pointer drags things.
 */
export type JointOptions =
  | ({ type: "hinge"; at: Vec2 } & Between & Driven)
  | ({ type: "slider"; at: Vec2; axis: Vec2 } & Between & Driven)
  | ({ type: "weld"; at: Vec2; spring?: Spring } & Between)
  | ({ type: "rod" } & Stretched)
  | ({ type: "rope" } & Stretched & Driven)
  | ({ type: "spring"; spring: Spring } & Stretched & Driven)
  | ({ type: "wheel"; b: Id; at: Vec2; axis: Vec2 } & Between & Driven)
  | ({ type: "grab"; b: Id; at: Vec2; spring?: Spring } & Breakable);

/** A joint as it was when it broke, under its load or because its cell was dug. */
export interface BrokenJoint {
  id: JointId;
  a: Id | null;
  b: Id | null;
  /** Its point on `a`, in the world. */
  onA: Vec2;
  onB: Vec2;
  /** What it put on `b`, in the last step that it was awake. */
  force: Vec2;
  torque: number;
}

/** A joint as it is now. */
export interface JointState extends BrokenJoint {
  /** How far `b` has turned from `a`, from -π to π. */
  angle: number;
  /** How far a slider or a wheel has slid, or else how far apart the points are. */
  distance: number;
}

type AnyJoint = Partial<{ at: Vec2; axis: Vec2 } & Stretched & Driven>;

const TYPES: readonly JointOptions["type"][] = ["hinge", "slider", "weld", "rod", "rope", "spring", "wheel", "grab"];
const OPTIONS = new Set<"type" | keyof AnyJoint>([
  "type", "a", "b", "at", "axis", "onA", "onB", "length", "limits", "motor", "spring", "collide", "breakForce",
  "breakTorque",
]);
const MOTOR_OPTIONS = new Set<keyof Motor>(["speed", "maxForce"]);
const SPRING_OPTIONS = new Set<keyof Spring>(["hertz", "dampingRatio"]);

/** @internal */
export function putMotor(list: Arguments, motor: Motor): Arguments {
  checkOptions("motor", motor, MOTOR_OPTIONS);
  return list.number("speed", motor.speed).number("maxForce", motor.maxForce);
}

/** @internal */
export function putSpring(list: Arguments, spring: Spring): Arguments {
  checkOptions("spring", spring, SPRING_OPTIONS);
  return list.number("hertz", spring.hertz).number("dampingRatio", spring.dampingRatio);
}

/** @internal */
export function putLimits(list: Arguments, limits: readonly [number, number] | undefined | null): Arguments {
  if (!list.given(limits)) return list;
  checkArray("limits", limits);
  return list.number("limits[0]", limits[0]).number("limits[1]", limits[1]);
}

/** A body that is left out is a mistake, where `null` is the world. */
function putBody(list: Arguments, name: string, id: Id | null): Arguments {
  return id === null ? list.flag(false) : list.flag(true).id(name, id);
}

/** @internal */
export function putJoint(list: Arguments, joint: JointOptions): Arguments {
  checkOptions("a joint", joint, OPTIONS);
  putBody(list.choice("type", joint.type, TYPES), "a", joint.type === "grab" ? null : joint.a);
  if (joint.type === "wheel" || joint.type === "grab") list.flag(true).id("b", joint.b);
  else putBody(list, "b", joint.b);

  if (joint.type === "rod" || joint.type === "rope" || joint.type === "spring") list.vec("onA", joint.onA).vec("onB", joint.onB);
  else list.vec("at", joint.at);
  if (joint.type === "slider" || joint.type === "wheel") list.vec("axis", joint.axis);
  if (joint.type === "spring") putSpring(list, joint.spring);

  // The library refuses a setting that doesn't suit the type.
  const { length, limits, motor, spring, collide }: AnyJoint = joint;
  putLimits(list.maybeNumber("length", length), limits);
  if (list.given(motor)) putMotor(list, motor);
  if (list.given(spring)) putSpring(list, spring);
  return list.flag(collide).maybeNumber("breakForce", joint.breakForce).maybeNumber("breakTorque", joint.breakTorque);
}

/** @internal */
export function readBrokenJoint(from: Results): BrokenJoint {
  return {
    id: from.number(),
    a: from.maybeNumber() ?? null,
    b: from.maybeNumber() ?? null,
    onA: from.vec(),
    onB: from.vec(),
    force: from.vec(),
    torque: from.number(),
  };
}

/** @internal */
export function readJointState(from: Results): JointState {
  return { ...readBrokenJoint(from), angle: from.number(), distance: from.number() };
}
