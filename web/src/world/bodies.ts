// The part of `World` that has bodies and joints.

import { Property } from "../../generated/world/raw.js";
import { args, checkInteger } from "../arguments.js";
import type { Floats, Id, Ids, Vec2 } from "../geometry.js";
import { Table } from "../table.js";
import { checkRoom, Colliders } from "./colliders.js";
import type { BrokenJoint, JointId, JointOptions, JointState, Motor, Spring } from "./joint.js";
import { putJoint, putLimits, putMotor, putSpring, readBrokenJoint, readJointState } from "./joint.js";
import { about } from "./properties.js";
import { IMPACT, type Impact, MOVED_BODY, type MovedBody } from "./rows.js";

export abstract class Bodies extends Colliders {
  /** Moves every body on by `dt` seconds. Nothing tunnels, however fast. */
  step(dt: number): void {
    this.link.write("step", args().number("dt", dt));
  }

  /** What met in the last step, in order of time. */
  impacts(out?: Table<Impact>): Table<Impact> {
    return Table.for(IMPACT, out).fill(this.link.read("impacts"));
  }

  /** The bodies that the last step moved or turned: those to draw again. */
  movedBodies(out?: Table<MovedBody>): Table<MovedBody> {
    return Table.for(MOVED_BODY, out).fill(this.link.read("moved_bodies"));
  }

  gravity(): Vec2 {
    return this.link.read("gravity").vec();
  }

  /** Bodies of finite mass feel it. Movers and crowds don't. */
  setGravity(gravity: Vec2): void {
    this.link.write("set_gravity", args().vec("gravity", gravity));
  }

  /** Says whether rigid bodies at rest may sleep, as they may at first. A sleeper costs nothing. */
  setSleeping(allowed: boolean): void {
    this.link.forWriting().set_sleeping(allowed);
  }

  isAsleep(id: Id): boolean {
    return this.getProperty(id, Property.Asleep).flag();
  }

  /** Sets the most impacts that one bouncing body may have in a step. It is 16 at first. */
  setImpactLimit(limit: number): void {
    this.link.forWriting().set_impact_limit(checkInteger("limit", limit, 1, 65_536));
  }

  isRigid(id: Id): boolean {
    return this.getProperty(id, Property.Rigid).flag();
  }

  /** Makes a collider a rigid body, and frees it if it was fixed. With `false`, it stops being a body. */
  setRigid(id: Id, rigid: boolean): void {
    this.setProperty(Property.Rigid, about(id).flag(rigid));
  }

  velocity(id: Id): Vec2 {
    return this.getProperty(id, Property.Velocity).vec();
  }

  /** This makes the collider a body, if it is none. */
  setVelocity(id: Id, velocity: Vec2): void {
    this.setProperty(Property.Velocity, about(id).vec("velocity", velocity));
  }

  /** Fills `out` with an x and a y for each id, and returns it. */
  velocities<T extends Floats>(ids: Ids, out: T): T {
    checkRoom(out, ids, 2);
    return this.link.read("velocities", args().ids("ids", ids)).copyTo(out);
  }

  /** The velocity of the part of a collider that is at a point of the world, spin included. */
  velocityAt(id: Id, point: Vec2): Vec2 {
    return this.link.read("velocity_at", about(id).vec("point", point)).vec();
  }

  /** Where a rigid body's centre of mass is in the world. Other colliders have none. */
  centerOfMass(id: Id): Vec2 | undefined {
    return this.getProperty(id, Property.CenterOfMass).maybeVec();
  }

  /** A rigid body's moment of inertia. Other colliders have none. */
  inertia(id: Id): number | undefined {
    return this.getProperty(id, Property.Inertia).maybeNumber();
  }

  /** Changes a body's velocity at once. It acts at a point of the world, or else at the centre of mass. */
  applyImpulse(id: Id, impulse: Vec2, at?: Vec2): void {
    this.link.write("apply_impulse", about(id).vec("impulse", impulse).maybeVec("at", at));
  }

  applyAngularImpulse(id: Id, impulse: number): void {
    this.link.write("apply_angular_impulse", about(id).number("impulse", impulse));
  }

  /** Pushes a rigid body for the whole of the next step, at a point of the world or else at the centre of mass. */
  applyForce(id: Id, force: Vec2, at?: Vec2): void {
    this.link.write("apply_force", about(id).vec("force", force).maybeVec("at", at));
  }

  /** Turns a rigid body for the whole of the next step. */
  applyTorque(id: Id, torque: number): void {
    this.link.write("apply_torque", about(id).number("torque", torque));
  }

  /** Holds a rigid body to another collider, or to the world. */
  insertJoint(joint: JointOptions): JointId {
    return this.link.write("insert_joint", putJoint(args(), joint)).number();
  }

  /** Takes a joint out, and says whether it was there. */
  removeJoint(id: JointId): boolean {
    return this.link.write("remove_joint", about(id)).flag();
  }

  /** How a joint stands, unless it has broken or been removed. */
  joint(id: JointId): JointState | undefined {
    return this.link.read("joint", about(id)).maybe(readJointState);
  }

  /** Every joint's id, in order. */
  jointIds(): JointId[] {
    return this.link.read("joint_ids").numbers();
  }

  /** The joints that broke in the last step. */
  brokenJoints(): BrokenJoint[] {
    return this.link.read("broken_joints").list(readBrokenJoint);
  }

  /** With a force of 0 it runs free. */
  setJointMotor(id: JointId, motor: Motor): void {
    this.link.write("set_joint_motor", putMotor(about(id), motor));
  }

  setJointLimits(id: JointId, limits: readonly [number, number] | null): void {
    this.link.write("set_joint_limits", putLimits(about(id), limits));
  }

  setJointSpring(id: JointId, spring: Spring): void {
    this.link.write("set_joint_spring", putSpring(about(id), spring));
  }

  setJointLength(id: JointId, length: number): void {
    this.link.write("set_joint_length", about(id).number("length", length));
  }

  /** Sets the point of the world that a grab pulls towards. */
  setJointTarget(id: JointId, target: Vec2): void {
    this.link.write("set_joint_target", about(id).vec("target", target));
  }
}
