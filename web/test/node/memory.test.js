// Results outlive the growth of wasm's memory, bulk calls make no garbage, and nothing leaks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// The package keeps its memory to itself, so it is caught on the way in.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    super(...parts);
    ({ memory } = this.exports);
  }
};
const { BoxIndex, Shape, World } = await import("quadrille");
setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function row(count) {
  const world = new World();
  const ids = Float64Array.from({ length: count }, (_, i) => world.insert({ shape: Shape.circle(1), position: { x: 1.5 * i, y: 0 } }));
  return { world, ids };
}

test("worlds and indexes that are never freed give their memory back", async () => {
  const { world } = row(2000);
  const boxes = new Float32Array(4 * 10_000);
  async function abandon(rounds) {
    for (let round = 0; round < rounds; round++) {
      world.clone();
      new BoxIndex().rebuild(boxes);
      collect();
      await nextTask();
    }
    return memory.buffer.byteLength;
  }
  const [warm, later] = [await abandon(10), await abandon(60)];
  assert.ok(later - warm < 10 * boxes.byteLength + 2e6, `it grew from ${warm} bytes to ${later}`);
});

test("results stay valid when the memory grows, even in the middle of a query", () => {
  const { world, ids } = row(50);
  const [pairs, saved] = [world.pairs(), world.save()];
  const [before, size] = [[...pairs], memory.buffer.byteLength];
  const index = new BoxIndex();
  const predicate = () => (index.size > 0 || index.rebuild(new Float32Array(size / 4)), true);
  assert.deepEqual(world.within({ x: 0, y: 0 }, 1, { predicate }), [ids[0], ids[1]]);
  assert.ok(memory.buffer.byteLength > size);
  assert.deepEqual([[...pairs], [...world.pairs()], [...World.load(saved).pairs()]], [before, before, before]);
  assert.equal(before.length, 49);
});

test("a warm frame of bulk calls makes no garbage to speak of", () => {
  const { world, ids } = row(2000);
  const [positions, deltas] = [0, 1].map(() => new Float32Array(2 * ids.length));
  const boxes = Float32Array.from({ length: 8000 }, (_, i) => (i & 1 ? 0 : i / 2));
  const index = new BoxIndex();
  let overlaps, pairs, contacts, sights, hits;
  function frame() {
    index.rebuild(boxes);
    overlaps = index.pairs(overlaps);
    world.setPositions(ids, world.positions(ids, positions));
    world.moveCrowd(ids, deltas, positions, NO_ROUNDS);
    pairs = world.pairs(pairs);
    contacts = world.contacts(contacts);
    sights = world.withinEach(positions, 1, undefined, sights);
    hits = world.castBullets(positions, deltas, 0, undefined, hits);
  }
  const NO_ROUNDS = { rounds: 0 };
  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const cost = (work) => {
    collect({ type: "minor" });
    const before = young();
    work();
    return young() - before;
  };
  // The interpreter boxes every number, so this waits for the compiler, however busy the machine is.
  let bytes = Infinity;
  for (let i = 0; i < 2000 && !(bytes >= 0 && bytes < 200); i++) {
    for (let warm = 0; warm < 4; warm++) frame();
    bytes = cost(frame) - cost(() => {});
  }
  assert.ok(bytes >= 0 && bytes < 200, `a frame allocated ${bytes} bytes`);
  assert.equal(contacts.length, 1999);
});
