// Mistakes get an error that names them, and leave the world fit for use.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Shape, World } from "quadrille";
import { xy } from "./support.js";

const shape = Shape.circle(1);

test("each mistake is named, and changes nothing", () => {
  const world = new World();
  const id = world.insert({ shape, rigid: true });
  const loop = Shape.compound([]);
  loop.parts.push({ shape: loop });
  const before = world.checksum();
  for (const [call, message] of [
    [() => world.insert({ shape: Shape.circle(-1) }), "radius is -1, but must be between 0 and 1e9"],
    [() => world.insert({ shape, linearDamping: NaN }), "linearDamping is NaN"],
    [() => world.insert({ shape, isStatic: true }), 'a collider has no option "isStatic"'],
    [() => world.insert({ position: xy(0, 0) }), "must have a shape or tiles"],
    [() => world.insert({ shape: { type: "box" } }), 'shape.type is "box"'],
    [() => world.insert({ shape: loop }), "nested more than 32 deep"],
    [() => world.insert({ shape: Shape.polygon([xy(0, 0), xy(4, 0), xy(4, 4), xy(3, 1)]) }), "at point 3"],
    [() => world.insert({ shape, layers: 2 ** 32 }), "layers is 4294967296"],
    [() => world.insert({ shape, tag: 0.5 }), "tag is 0.5"],
    [() => world.insert({ tiles: { cellSize: 1, rows: ["#", "#x"] } }), 'rows[1][1] is "x", but must be in the legend'],
    [() => world.insert({ tiles: { cellSize: 1, cells: [1, 1, 1], width: 2 } }), "cells.length is 3"],
    [() => world.insert({ tiles: { cellSize: 1, cells: [0, 2], width: 2, palette: [null, {}] } }), "cells[1] is 2"],
    [() => world.setPosition(id, [1, 2]), "position is an array, but must be an object with an x and a y"],
    [() => world.setPosition(id, { x: "1", y: 2 }), 'position.x is "1"'],
    [() => world.setPosition(undefined, xy(1, 2)), "id is undefined"],
    [() => world.setPositions(Uint32Array.of(id), [1, 2]), "ids is a Uint32Array, but must be a Float64Array"],
    [() => world.setPositions([id, 0], [1, 2, 3, 4]), "ids[1] is 0"],
    [() => world.setPositions([id], [1, 2, 3, 4]), "positions has 2 items, but must have 1"],
    [() => world.moveCrowd([id], [1, 2], new Float32Array(1)), "out.length is 1, but must be at least 2"],
    [() => world.moveCrowd([id, id], [1, 2, 3, 4], new Float32Array(4)), `item 1: id ${id} is in the list already`],
    [() => world.overlapping(shape, xy(1, 2)), "pose.position is undefined"],
    [() => world.tiles(id), "has no tiles"],
    [() => world.step(), "dt is undefined"],
    [() => world.insertJoint({ type: "hinge", b: id, at: xy(0, 0) }), "a is undefined"],
    [() => world.insertJoint({ type: "toString", a: null, b: id }), 'type is "toString"'],
  ]) {
    assert.throws(call, (error) => error.message.includes(message) || assert.fail(`"${error.message}" lacks "${message}"`));
    assert.equal(world.checksum(), before, message);
  }
  world.free();
  world.free();
  assert.throws(() => world.step(1), /has been freed/);
});

test("what a callback throws comes out of the call, however often", () => {
  const world = new World();
  const [hero, wall] = [0, 5].map((x) => world.insert({ shape, position: xy(x, 0) }));
  const ask = (predicate) => world.within(xy(0, 0), 9, { predicate });
  const move = (respond) => world.moveBy(hero, xy(9, 0), {}, { respond });
  // An exception that passed through wasm would leave a part of its stack taken each time.
  for (let i = 0; i < 2000; i++) assert.throws(() => ask(() => assert.fail("mine")), /mine/);
  assert.throws(() => ask((id) => world.remove(id)), /can't be changed/);
  assert.throws(() => ask(() => world.free()), /can't be changed/);
  assert.throws(() => move(() => world.position(wall)), /can't be used/);
  assert.throws(() => move(() => true), /the answer of respond is true/);
  assert.deepEqual(ask((id) => ask((inner) => inner === wall).includes(id)), [wall]);
  assert.deepEqual(world.position(hero), xy(3, 0));
});

test("an argument may be a getter that itself uses the world", () => {
  const world = new World();
  const [leader, follower] = [xy(3, 4), xy(0, 0)].map((position) => world.insert({ shape, position }));
  world.setPosition(follower, { get x() { return world.position(leader).x; }, get y() { return world.position(leader).y; } });
  assert.deepEqual(world.position(follower), xy(3, 4));
});
