// `BoxIndex`, from both entry points, against brute force.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as whole from "quadrille";
import * as small from "quadrille/box-index";
import { near, seeded, xy } from "./support.js";

function scatter(count, seed) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const [x, y] = [128 * random(), 128 * random()];
    return [x, y, x + 8 * random(), y + 8 * random()];
  });
}

const gap = (a, b) => Math.hypot(Math.max(a[0] - b[2], b[0] - a[2], 0), Math.max(a[1] - b[3], b[1] - a[3], 0));
const overlaps = (first, second) => first.flatMap((box, a) => second.flatMap((other, b) => (gap(box, other) === 0 ? [{ a, b }] : [])));
const sorted = (pairs) => [...pairs].sort((p, q) => p.a - q.a || p.b - q.b);

for (const [entry, { BoxIndex }] of Object.entries({ whole, small })) {
  const indexOf = (boxes) => {
    const index = new BoxIndex();
    index.rebuild(boxes.flat());
    return index;
  };

  test(`${entry}: one table holds the pairs as they grow and shrink, from any kind of array`, () => {
    const index = new BoxIndex();
    let pairs;
    for (const [count, Kind] of [[0, Array], [30, Float64Array], [700, Float32Array], [90, Array]]) {
      const boxes = scatter(count, count);
      index.rebuild(Kind.from(boxes.flat()));
      pairs = index.pairs(pairs);
      assert.equal(index.size, count);
      assert.deepEqual(sorted(pairs), overlaps(boxes, boxes).filter(({ a, b }) => a < b));
    }
    const last = pairs.length - 1;
    assert.deepEqual(pairs.at(-1), { a: pairs.columns.a[last], b: pairs.columns.b[last] });
    assert.equal(pairs.at(pairs.length), undefined);
  });

  test(`${entry}: searches find what brute force does`, () => {
    const [boxes, others] = [scatter(300, 1), scatter(40, 2)];
    const index = indexOf(boxes);
    assert.deepEqual(sorted(index.pairsWith(indexOf(others))), overlaps(boxes, others));
    const inside = index.inAabb({ min: xy(10, 20), max: xy(50, 40) });
    assert.deepEqual(inside.sort((a, b) => a - b), overlaps(boxes, [[10, 20, 50, 40]]).map(({ a }) => a));

    const nearest = (box, skip) => boxes.map((other, item) => ({ item, distance: gap(box, other) }))
      .filter(({ item }) => item !== skip).sort((a, b) => a.distance - b.distance).slice(0, 3);
    near(index.kNearest(xy(-9, 7), 3), nearest([-9, 7, -9, 7]));
    near([...index.kNearestEach(3)], boxes.flatMap((box, of) => nearest(box, of).map((found) => ({ of, ...found }))));
    assert.deepEqual(index.kNearest(xy(-90, 0), Infinity, 5), []);
  });

  test(`${entry}: a ray meets boxes in order`, () => {
    const index = indexOf([[6, -1, 7, 1], [2, -1, 3, 1]]);
    const first = { item: 1, fraction: 0.25, point: xy(2, 0), normal: xy(-1, 0), startedInside: false };
    assert.deepEqual(index.castRay(xy(0, 0), xy(8, 0)), first);
    assert.deepEqual(index.castRayAll(xy(0, 0), xy(8, 0)).map((hit) => hit.item), [1, 0]);
    assert.equal(index.castRay(xy(0, 0), xy(0, 8)), undefined);
  });

  test(`${entry}: bad input is named, and the boxes are kept`, () => {
    const index = indexOf([[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]]);
    assert.throws(() => index.rebuild([0, 0, 1, 1, NaN, 0, 1, 1]), /item 1: .* is NaN/);
    assert.throws(() => index.rebuild([0, 0, 1]), /boxes.length is 3, but must be a multiple of 4/);
    assert.throws(() => index.rebuild([0, 0, 1, "1"]), /boxes\[3\] is "1", but must be a number/);
    assert.throws(() => index.pairsWith(index), /another BoxIndex/);
    assert.throws(() => index.pairs(index.kNearestEach(1)), /an earlier result of this call/);
    assert.equal(index.pairs().length, 3);
    index.setPairLimit(2);
    assert.throws(() => index.pairs(), /more than 2 pairs/);
    index.free();
    assert.throws(() => index.size, /has been freed/);
  });
}
