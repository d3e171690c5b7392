// Colliders, queries, tiles and movers. The library has its own tests: these show that each
// argument and each result crosses in its right place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Shape, World } from "quadrille";
import { near, seeded, xy } from "./support.js";

const UP = xy(0, 1);
const TRIANGLE = [xy(0, 0), xy(1, 0), xy(1, 1)];
const box = (world, x, y, settings) => world.insert({ shape: Shape.rect(2, 2), position: xy(x, y), ...settings });

test("each setting goes in by an option or a setter, and comes out by its getter", () => {
  const settings = {
    position: xy(1, 2), angle: 0.5, layers: 2 ** 31, mask: 6, tag: 2 ** 50 + 1, fixed: true, sensor: true, enabled: false,
    oneWay: UP, rigid: true, rotationLocked: true, velocity: xy(3, 4), angularVelocity: 5, mass: 6, density: 7,
    friction: 8, bounciness: 0.25, linearDamping: 9, angularDamping: 10, gravityScale: 11, surfaceSpeed: 12,
  };
  const world = new World();
  for (const [name, value] of Object.entries(settings)) {
    const title = name[0].toUpperCase() + name.slice(1);
    const get = (id) => world[typeof value === "boolean" ? `is${title}` : name](id);
    const [given, set] = [box(world, 0, 0, { [name]: value }), box(world, 0, 0)];
    assert.notDeepEqual(get(set), value, name);
    world[`set${title}`](set, value);
    for (const id of [given, set]) (name === "angle" ? near : assert.deepEqual)(get(id), value);
  }
  assert.equal(world.mask(box(world, 0, 0, { mask: ~1 })), 0xffff_fffe);
});

test("each shape comes back as it went in, also by way of JSON", () => {
  const dart = [xy(0, 0), xy(4, 0), xy(4, 4), xy(3, 1)];
  const shapes = [
    Shape.circle(1), Shape.rect(1, 2), Shape.rect(1, 2, 0.5), Shape.capsule(xy(1, 2), xy(3, 4), 5),
    Shape.segment(xy(1, 2), xy(3, 4)), Shape.polygon(TRIANGLE, 0.25), Shape.concave(dart), Shape.chain(dart), Shape.closedChain(dart),
    Shape.compound([{ shape: Shape.circle(1), position: xy(1, 2), angle: 0 }, { shape: Shape.rect(1, 2), position: xy(3, 4), angle: 0 }]),
  ];
  const world = new World();
  const id = box(world, 0, 0);
  for (const shape of shapes) {
    world.setShape(id, JSON.parse(JSON.stringify(shape)));
    assert.deepEqual(world.shape(id), shape);
  }
  assert.deepEqual(world.aabb(box(world, 5, 7)), { min: xy(4, 6), max: xy(6, 8) });
});

test("ids sort as the world's do, and a removed one never comes back", () => {
  const world = new World();
  const ids = Array.from({ length: 9 }, () => box(world, 0, 0));
  assert.equal(world.remove(ids[3]), true);
  const again = box(world, 0, 0);
  assert.deepEqual(world.ids(), [...ids.filter((id) => id !== ids[3]), again].sort((a, b) => a - b));
  assert.deepEqual([world.contains(ids[3]), world.remove(ids[3]), world.contains(again), world.contains(undefined)], [false, false, true, false]);
  const stale = new RegExp(`id ${ids[3]} names no collider`);
  assert.throws(() => world.position(ids[3]), stale);
  assert.throws(() => world.setPosition(ids[3], UP), stale);
  world.clear();
  assert.equal(world.size, 0);
});

test("bulk calls agree with brute force as circles move", () => {
  const [world, random] = [new World(), seeded(1)];
  const ids = Float64Array.from({ length: 200 }, () => world.insert({ shape: Shape.circle(1.01) }));
  let pairs, sights;
  for (let frame = 0; frame < 3; frame++) {
    const positions = Float32Array.from({ length: 400 }, () => 32 * random());
    world.setPositions(ids, positions);
    assert.deepEqual(world.positions(ids, new Float32Array(400)), positions);
    const apart = (i, j) => Math.hypot(positions[2 * i] - positions[2 * j], positions[2 * i + 1] - positions[2 * j + 1]);
    const all = [...ids.keys()].flatMap((i) => [...ids.keys()].map((j) => [i, j]));
    pairs = world.pairs(pairs);
    assert.deepEqual([...pairs], all.filter(([i, j]) => i < j && apart(i, j) <= 2.02).map(([i, j]) => ({ a: ids[i], b: ids[j] })));
    sights = world.withinEach(positions, 3, undefined, sights);
    assert.deepEqual([...sights], all.filter(([i, j]) => apart(i, j) <= 4.01).map(([place, j]) => ({ place, id: ids[j] })));
  }
});

test("contacts and events name both sides", () => {
  const world = new World();
  const [a, b] = [box(world, 0, 0, { tag: 1 }), box(world, 1.5, 0, { tag: 2, layers: 2 })];
  const [{ point, secondPoint, ...contact }] = world.contacts();
  assert.deepEqual(contact, { a, b, normal: xy(1, 0), depth: 0.5, cellA: undefined, cellB: undefined, pieceA: 0, pieceB: 0 });
  assert.deepEqual([point, secondPoint].sort((p, q) => p.y - q.y), [xy(0.75, -1), xy(0.75, 1)]);
  const lists = [world.pairsBetween(1, 2), world.pairsBetween(1, 1), world.contactsBetween(2, 1), world.contactsBetween(2, 2), world.contactsOf(b)];
  assert.deepEqual(lists.map((list) => list.length), [1, 0, 1, 0, 1]);
  assert.throws(() => world.events(lists[0]), TypeError);
  assert.deepEqual([...world.events()], [{ kind: "began", a, b, tagA: 1, tagB: 2 }]);
  world.remove(b);
  assert.equal(world.events().at(0).kind, "ended");
  assert.deepEqual([...world.shapeLines()].map(({ from, to, kind }) => [Math.hypot(to.x - from.x, to.y - from.y), kind]), Array(4).fill([2, "moving"]));
});

test("each query obeys each part of a filter", () => {
  const world = new World();
  const ids = [box(world, 3, 0, { sensor: true }), box(world, 6, 0, { oneWay: xy(-1, 0) }), box(world, 9, 0, { layers: 2, tag: 7 })];
  ids.push(world.insert({ tiles: { cellSize: 2, cells: [5], width: 1 }, position: xy(11, -1) }));
  const probe = world.insert({ shape: Shape.circle(0.5), position: xy(0, 0), enabled: false });
  const [origin, way, dot] = [xy(0, 0), xy(16, 0), Shape.circle(0.5)];
  const idsOf = (found) => found.map(({ id }) => id);
  for (const [filter, places] of [
    [undefined, [0, 1, 2, 3]], [{ mask: 2 }, [2]], [{ exclude: ids[0] }, [1, 2, 3]], [{ exclude: ids.slice(0, 3) }, [3]],
    [{ ignoreSensors: true, ignoreOneWay: true }, [2, 3]], [{ ignoreMaterials: [5] }, [0, 1, 2]],
    [{ predicate: (id, tag) => tag === 7 || world.atPoint(xy(6, 0)).includes(id) }, [1, 2]],
  ]) {
    const lists = [
      idsOf(world.castRayAll(origin, way, filter)), idsOf(world.castShapeAll(dot, {}, way, filter)), idsOf(world.kNearest(origin, 9, 99, filter)),
      world.within(origin, 20, filter), world.inAabb({ min: origin, max: way }, filter),
      world.overlapping(Shape.rect(0.1, 16), { position: xy(8, 0), angle: Math.PI / 2 }, filter),
    ];
    for (const list of lists) assert.deepEqual(list, places.map((place) => ids[place]));
    const firsts = [
      world.castRay(origin, way, filter), world.castShape(dot, {}, way, filter), world.castCollider(probe, way, filter),
      world.nearest(origin, Infinity, filter), world.castBullets([0, 0], [16, 0], 0, filter).at(0),
    ];
    for (const first of firsts) assert.equal(first.id, ids[places[0]]);
  }
  const hit = {
    id: ids[3], tag: 0, fraction: 0.25, point: xy(13, 0), normal: xy(1, 0), cell: xy(0, 0), material: 5, casterCell: undefined,
    piece: 0, oneWay: false, startedInside: false,
  };
  assert.deepEqual(world.castRay(xy(15, 0), xy(-8, 0)), hit);
  assert.deepEqual([...world.castBullets([0, 9, 16, 0], [1, 0, -8, 0], 1)], [{ place: 1, ...hit }]);
  assert.deepEqual([world.castRayAny(origin, way), world.castRayAny(origin, UP), world.castRay(origin, UP)], [true, false, undefined]);
  assert.deepEqual(world.nearest(xy(9, 4)), { id: ids[2], tag: 7, distance: 3, point: xy(9, 1), cell: undefined });
  assert.deepEqual([...world.kNearestEach([99, 0, 9, 4], 1, 5)], [{ place: 1, ...world.nearest(xy(9, 4)) }]);
  assert.deepEqual(world.distance(probe, ids[0]), { distance: 1.5, points: [xy(0.5, 0), xy(2, 0)] });
});

test("tiles come from text or from numbers, and can be read, dug, merged and split", () => {
  const world = new World();
  const [slope, ledge] = [{ material: 2, points: TRIANGLE }, { material: 0, oneWay: "maxY" }];
  const fromText = { rows: ["###\r", "/.🌉"], legend: { "/": slope, "🌉": ledge } };
  const fromNumbers = { cells: Uint8Array.of(1, 1, 1, 2, 0, 3), width: 3, palette: [null, {}, slope, ledge] };
  for (const patch of [fromText, fromNumbers]) {
    const grid = world.tiles(world.insert({ tiles: { cellSize: xy(2, 4), origin: xy(-1, 5), ...patch } }));
    assert.deepEqual([-1, 0, 1].map((x) => grid.get(xy(x, 6))), [slope, null, ledge]);
    assert.deepEqual([grid.size, grid.cellSize, grid.cellBounds()], [5, xy(2, 4), { x: -1, y: 5, width: 3, height: 2 }]);
    assert.deepEqual(grid.rects(), [
      { x: -1, y: 5, width: 3, height: 1, material: 0, oneWay: undefined }, { x: 1, y: 6, width: 1, height: 1, material: 0, oneWay: "maxY" },
    ]);
  }

  const grid = world.tiles(world.insert({ tiles: { cellSize: 1 }, position: xy(100, 0) }));
  assert.equal(grid.cellBounds(), undefined);
  grid.fillRect({ x: 0, y: 0, width: 8, height: 1 }, { material: 3 });
  grid.fill({ origin: xy(8, 0), cells: [4, 4], width: 2 });
  assert.deepEqual([grid.rects(), grid.rects({ byMaterial: true }), grid.rects({ merge: "cell" })].map((rects) => rects.length), [1, 2, 10]);
  assert.deepEqual(grid.outlines(), [{ material: 0, isHole: false, points: [xy(0, 0), xy(10, 0), xy(10, 1), xy(0, 1)] }]);
  assert.deepEqual(grid.set(grid.cellAt(xy(109.5, 0.5)), null), { material: 4 });
  const [piece, ...rest] = grid.splitIslands(grid.fillCircle(xy(102.5, 0.5), 0.4, null));
  assert.deepEqual([world.tiles(piece).size, grid.size, rest, grid.splitIslands()], [2, 6, [], []]);

  const [point, found] = [xy(104.5, 0.5), [{ id: grid.id, cell: xy(4, 0), tile: { material: 3 } }]];
  const probe = world.insert({ shape: Shape.circle(0.1), position: point });
  assert.deepEqual(world.cellsInAabb({ min: point, max: point }), found);
  assert.deepEqual(world.cellsOverlapping(Shape.circle(0.1), { position: point }), found);
  assert.deepEqual([world.cellsTouching(probe), world.touching(probe)], [found, [grid.id]]);
});

test("a mover obeys each setting", () => {
  const world = new World();
  const floor = box(world, 0, -1, { shape: Shape.rect(12, 2), surfaceSpeed: 0 });
  const step = box(world, 4, -0.5, { layers: 2 });
  const coin = box(world, 0, 5, { sensor: true });
  const hero = box(world, 0, 2);
  const landed = world.moveBy(hero, xy(0, -2), { up: UP });
  assert.deepEqual([landed.position, landed.grounded, landed.ground.id, landed.hits.length], [xy(0, 1), true, floor, 1]);

  const walk = (mover, options) => world.previewMove(hero, xy(4, 0), { up: UP, ...mover }, options);
  const blocked = walk();
  near(blocked, { position: xy(2, 1), wall: xy(-1, 0), deflected: xy(0, 0), carried: xy(0, 0) });
  assert.deepEqual([blocked.ceiling, blocked.squeezed], [undefined, false]);
  near(walk({ stepHeight: 0.6 }).position, xy(4, 1.5));
  assert.deepEqual(walk({ responses: { cross: 2 } }).hits.map(({ id }) => id), [step]);
  near(walk({ responses: { bounce: 2 } }).position, xy(0, 1));
  near(walk({}, { respond: ({ id }) => (id === step ? "ignore" : "slide") }).position, xy(4, 1));
  assert.deepEqual(world.previewMove(hero, xy(0, 9), { reportSensors: true }).hits.map(({ id }) => id), [coin]);
  near(world.previewMove(hero, xy(0, 0), { pushOff: true }, { turn: 0.5 }), { angle: 0.5, turned: 0.5 });

  world.setOneWay(floor, UP);
  near(world.moveBy(hero, xy(0, -5), { up: UP }, { dropThrough: true }).position, xy(0, -4));
  world.moveBy(hero, xy(0, 0), {}, { aboard: coin });
  world.setPosition(coin, xy(-3, 5));
  near(world.moveBy(hero, xy(0, 0)).carried, xy(-3, 0));
  for (const name of ["maxSlopeDegrees", "stepHeight", "snap", "cornerCorrection", "timeStep", "mass"]) {
    assert.throws(() => world.moveBy(hero, UP, { up: UP, [name]: -1 }), new RegExp(`${name} is -1`));
  }
});

test("a material blocks only the layers that it names", () => {
  const world = new World();
  world.insert({ tiles: { cellSize: 4, cells: [7], width: 1 }, position: xy(4, -2), materials: { 7: { blocks: 2 } } });
  const reach = (layers) => world.previewMove(box(world, 0, 0, { layers, mask: 1 }), xy(20, 0)).position.x;
  assert.deepEqual([reach(2), reach(4)], [3, 20]);
});

test("a character stands up only where there is room", () => {
  const world = new World();
  const [standing, crouched, mover] = [Shape.rect(1, 2), Shape.rect(1, 1), { up: UP }];
  box(world, 0, -1, { shape: Shape.rect(20, 2) });
  box(world, 5, 2.5);
  const hero = box(world, 0, 1, { shape: standing });
  assert.deepEqual([world.changeShape(hero, crouched, mover), world.position(hero)], [true, xy(0, 0.5)]);
  assert.deepEqual([world.hasRoom(hero, standing, mover), world.shape(hero)], [true, crouched]);
  world.moveBy(hero, xy(5, -0.1), mover);
  assert.deepEqual([world.hasRoom(hero, standing, mover), world.changeShape(hero, standing, mover)], [false, false]);
});

test("a crowd parts, and stays out of walls", () => {
  const world = new World();
  box(world, 0, -1, { shape: Shape.rect(99, 2), fixed: true });
  const ids = [0, 0.5].map((x) => world.insert({ shape: Shape.circle(1), position: xy(x, 3) }));
  const out = new Float32Array(4);
  near(world.moveCrowd(ids, [0, -9, 0, -9], out, { rounds: 0 }), [0, 1, 0.5, 1], 0.02);
  for (let tick = 0; tick < 30; tick++) world.moveCrowd(ids, [0, -1, 0, -1], out);
  near(out, [-0.75, 1, 1.25, 1], 0.1);
  assert.deepEqual(world.positions(ids, new Float32Array(4)), out);
});
