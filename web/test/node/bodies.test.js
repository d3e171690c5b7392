// Bodies, joints and snapshots, against mechanics on paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Shape, World } from "quadrille";
import { near, run, xy } from "./support.js";

const DOWN = { gravity: xy(0, -10) };
const crate = (world, x, y, settings) => world.insert({ shape: Shape.rect(1, 1), position: xy(x, y), rigid: true, ...settings });

test("a crate lands with an impact, slides as its floor's material says, and sleeps", () => {
  const world = new World(DOWN);
  const tiles = { cellSize: 1, origin: xy(0, -1), cells: Array(40).fill(1), width: 40 };
  const floor = world.insert({ tiles, fixed: true, tag: 9, materials: { 1: { friction: 0.15 } } });
  const id = crate(world, 1.5, 5.5);
  do run(world, 1); while (world.impacts().length === 0);
  near(world.impacts().at(0), { a: floor, b: id, tagA: 9, normal: xy(0, 1), cellA: { y: -1 }, speed: 10 }, 0.4);
  assert.deepEqual([...world.movedBodies()], [{ id, position: world.position(id), angle: world.angle(id) }]);
  const slide = () => {
    run(world, 60);
    const from = world.position(id).x;
    world.setVelocity(id, xy(6, 0));
    run(world, 300);
    return world.position(id).x - from;
  };
  near(slide(), 6, 0.2);
  world.tiles(floor).setMaterial(1, {});
  near(slide(), 3, 0.1);
  assert.deepEqual([world.isAsleep(id), world.shapeLines().at(-1).kind], [true, "asleep"]);
});

test("impulses, forces and torques act where they are told", () => {
  const world = new World();
  const ids = [0, 5, 10, 15].map((x) => crate(world, x, 0));
  near([world.inertia(ids[1]), world.centerOfMass(ids[1]), world.gravity()], [1 / 6, xy(5, 0), xy(0, 0)]);
  world.applyImpulse(ids[0], xy(0, 1), xy(0.5, 0));
  near(world.velocityAt(ids[0], xy(0.5, 0)), xy(0, 2.5));
  world.applyImpulse(ids[1], xy(2, 0));
  world.applyForce(ids[2], xy(0, 60));
  world.applyTorque(ids[3], 10);
  world.applyAngularImpulse(ids[3], 1);
  run(world, 1);
  near(world.velocities(ids, new Float64Array(8)), [0, 1, 2, 0, 0, 1, 0, 0]);
  near(ids.map((id) => world.angularVelocity(id)), [3, 0, 0, 7]);
  near(world.angles(ids, new Float32Array(4)), [3 / 60, 0, 0, 7 / 60], 0.01);
});

test("a bullet pushes the first body that its filter lets it hit", () => {
  const world = new World();
  const [first, second] = [5, 8].map((x) => crate(world, x, 0, { mass: 2 }));
  near([...world.shoot([0, 9, 0, 0], [9, 0, 9, 0], 6)], [{ place: 1, id: first, point: xy(4.5, 0) }]);
  near([...world.shoot([0, 0], [9, 0], 2, 0.5, { predicate: (id) => id !== first })], [{ id: second, fraction: 7 / 9 }]);
  near([world.velocity(first), world.velocity(second)], [xy(3, 0), xy(1, 0)]);
  assert.throws(() => world.shoot([0, 0], [9, 0], NaN), /impulse is NaN/);
});

test("a mover with a mass pushes a crate, and one without is stopped by it", () => {
  const pushed = (mover) => {
    const world = new World();
    const id = crate(world, 1.5, 0);
    const hero = world.insert({ shape: Shape.rect(1, 1) });
    for (let tick = 0; tick < 60; tick++) {
      world.moveBy(hero, xy(0.05, 0), mover);
      run(world, 1);
    }
    return world.position(id).x - 1.5;
  };
  near(pushed({}), 0, 0.01);
  assert.ok(pushed({ mass: 5 }) > 2);
});

test("each type of joint holds a crate where it should hang", () => {
  const [at, above, spring] = [xy(0, 0), xy(0, 2), { hertz: 1, dampingRatio: 1 }];
  const sag = -10 / (2 * Math.PI) ** 2;
  for (const [joint, y] of [
    [{ type: "hinge", a: null, at }, 0],
    [{ type: "weld", a: null, at }, 0],
    [{ type: "slider", a: null, at, axis: xy(0, 1), limits: [-3, 1] }, -3],
    [{ type: "rod", a: null, onA: above, onB: at, length: 1 }, 1],
    [{ type: "rope", a: null, onA: above, onB: at, length: 4 }, -2],
    [{ type: "spring", a: null, onA: above, onB: at, spring }, sag],
    [{ type: "wheel", a: null, at, axis: xy(1, 0) }, 0],
    [{ type: "grab", at, spring }, sag],
  ]) {
    const world = new World(DOWN);
    const b = crate(world, 0, 0);
    const id = world.insertJoint({ ...joint, b });
    run(world, 240);
    near(world.position(b), xy(0, y), 0.03);
    near(world.joint(id), { id, b, onB: xy(0, y), force: xy(0, 10) }, 0.3);
    assert.deepEqual([world.joint(id).a, world.jointIds()], [null, [id]]);
  }
});

test("joints are driven, changed, broken and removed", () => {
  const world = new World();
  const [a, b, c] = [0, 5, 10].map((x) => crate(world, x, 0));
  const hinge = world.insertJoint({ type: "hinge", a: null, b: a, at: xy(0, 0), motor: { speed: 1, maxForce: 99 } });
  const rod = world.insertJoint({ type: "rod", a: null, b, onA: xy(5, 1), onB: xy(5, 0), breakForce: 1e4 });
  const grab = world.insertJoint({ type: "grab", b: c, at: xy(10, 0) });
  run(world, 60);
  near(world.joint(hinge).angle, 1, 0.03);
  world.setJointMotor(hinge, { speed: -2, maxForce: 99 });
  world.setJointLimits(hinge, [-0.5, 2]);
  world.setJointLength(rod, 2);
  world.setJointSpring(grab, { hertz: 4, dampingRatio: 1 });
  world.setJointTarget(grab, xy(12, 3));
  run(world, 120);
  near([world.joint(hinge).angle, world.joint(rod).distance, world.position(c)], [-0.5, 2, xy(12, 3)], 0.03);

  world.applyForce(b, xy(0, -1e5));
  run(world, 1);
  assert.deepEqual(world.brokenJoints().map((joint) => [joint.id, joint.b]), [[rod, b]]);
  assert.deepEqual([world.joint(rod), world.removeJoint(rod), world.removeJoint(hinge)], [undefined, false, true]);
  assert.throws(() => world.setJointLength(rod, 1), new RegExp(`id ${rod} names no joint`));
});

test("a clone, a copy and a saved world all go on with the same bits", () => {
  const world = new World(DOWN);
  world.insert({ tiles: { cellSize: 1, origin: xy(-9, -1), rows: ["#".repeat(18)] }, fixed: true });
  const ids = Array.from({ length: 12 }, (_, i) => crate(world, 0.3 * i, 1 + 1.2 * i));
  run(world, 40);
  const saved = world.save();
  const copies = [world.clone(), new World().copyFrom(world), World.load(saved), World.load(saved.buffer)];
  const before = world.checksum();
  [world, ...copies].forEach((each) => run(each, 40));
  assert.match(before, /^[0-9a-f]{16}$/);
  assert.notEqual(world.checksum(), before);
  for (const copy of copies) {
    assert.equal(copy.checksum(), world.checksum());
    assert.deepEqual(copy.position(ids[11]), world.position(ids[11]));
  }
  assert.throws(() => World.load(saved.subarray(0, 40)), { name: "Error" });
  assert.throws(() => World.load("saved"), TypeError);
});
