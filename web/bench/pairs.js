// Pairs among moving boxes, against flatbush, rbush and check2d.
// Usage: node pairs.js [1000] [100000] [--only ours,flatbush]
//
// A frame takes the boxes as a Float32Array, and leaves every pair in typed arrays.

import { System } from "check2d";
import Flatbush from "flatbush";
import RBush from "rbush";
import { BoxIndex } from "../dist/box-index.js";
import { chosen, ratio, row, seeded, wants } from "./common.js";

const SIDE = 4;
const AREA_EACH = 80;
/** As in the Rust benchmarks, the round that went fastest for all is shown. The first includes compiling. */
const ROUNDS = 3;

/** A contender that reports one pair at a time. */
function collecting(count, search) {
  const [a, b] = [new Uint32Array(4 * count), new Uint32Array(4 * count)];
  let length;
  const found = (i, j) => {
    a[length] = i;
    b[length++] = j;
  };
  return (boxes) => {
    length = 0;
    search(boxes, found);
    return { length, columns: { a, b } };
  };
}

const CONTENDERS = {
  ours() {
    const index = new BoxIndex();
    let pairs;
    return (boxes) => {
      index.rebuild(boxes);
      return (pairs = index.pairs(pairs));
    };
  },

  flatbush: (count) => collecting(count, (boxes, found) => {
    const index = new Flatbush(count, 8, Float32Array);
    for (let at = 0; at < boxes.length; at += 4) index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    index.finish();
    let i;
    // A filter that keeps nothing saves filling a list for each box.
    const visit = (j) => void (j > i && found(i, j));
    for (i = 0; i < count; i++) index.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3], visit);
  }),

  rbush(count) {
    const items = Array.from({ length: count }, (_, i) => ({ minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5, i }));
    return collecting(count, (boxes, found) => {
      for (const item of items) {
        const at = 4 * item.i;
        item.minX = boxes[at];
        item.minY = boxes[at + 1];
        item.maxX = boxes[at + 2];
        item.maxY = boxes[at + 3];
      }
      const index = new RBush().load(items);
      for (const item of items) for (const { i } of index.search(item)) if (i > item.i) found(item.i, i);
    });
  },

  // It is spared its exact test, and is too far behind to run on the larger scene.
  check2d(count) {
    const system = new System();
    let bodies;
    return collecting(count, (boxes, found) => {
      const corner = (i) => ({ x: boxes[4 * i], y: boxes[4 * i + 1] });
      bodies ??= Array.from({ length: count }, (_, i) => system.createBox(corner(i), SIDE, SIDE, { padding: 2, userData: i }));
      bodies.forEach((body, i) => body.setPosition(boxes[4 * i], boxes[4 * i + 1]));
      bodies.forEach((body, i) => {
        for (const { userData: j } of system.search(body)) {
          const meet = (axis) => boxes[4 * i + axis] <= boxes[4 * j + axis + 2] && boxes[4 * j + axis] <= boxes[4 * i + axis + 2];
          if (j > i && meet(0) && meet(1)) found(i, j);
        }
      });
    });
  },
};

/** Each frame of boxes that drift, and turn back at the walls of their field. */
function drift(count, frames) {
  const [random, field] = [seeded(), Math.sqrt(AREA_EACH * count)];
  const places = Array.from({ length: 2 * count }, () => field * random());
  const speeds = places.map(() => 2 * random() - 1);
  return Array.from({ length: frames }, () => {
    const boxes = new Float32Array(4 * count);
    places.forEach((place, at) => {
      if (place + speeds[at] < 0 || place + speeds[at] > field) speeds[at] *= -1;
      const min = 4 * (at >> 1) + (at & 1);
      boxes[min] = places[at] += speeds[at];
      boxes[min + 2] = boxes[min] + SIDE;
    });
    return boxes;
  });
}

/** A sum that doesn't depend on the order of the pairs. */
function digest({ length, columns: { a, b } }) {
  let sum = length;
  for (let i = 0; i < length; i++) sum = (sum + Math.imul(a[i] + 1, b[i] * 0x9e37 + 7)) | 0;
  return sum;
}

function play(name, frame, scene) {
  const [times, digests] = [[], []];
  for (const boxes of scene) {
    const start = performance.now();
    const pairs = frame(boxes);
    times.push(performance.now() - start);
    digests.push(digest(pairs));
  }
  return { name, time: times.sort((a, b) => a - b)[scene.length >> 1], answer: digests.join() };
}

row("Boxes", "Median, ms", "Ratio");
for (const [count, frames] of [[1000, 400], [100_000, 9]]) {
  if (!wants(String(count))) continue;
  const scene = drift(count, frames);
  const contenders = chosen(CONTENDERS).filter(([name]) => name !== "check2d" || count <= 1000);
  const started = contenders.map(([name, make]) => [name, make(count)]);
  const rounds = Array.from({ length: ROUNDS }, () => started.map(([name, frame]) => play(name, frame, scene)));
  const slowness = (round) => round.reduce((product, run) => product * run.time, 1);
  const [runs] = rounds.sort((a, b) => slowness(a) - slowness(b));
  for (const run of rounds.flat()) {
    if (run.answer !== runs[0].answer) throw new Error(`${run.name} and ${runs[0].name} found different pairs`);
  }
  for (const run of runs) row(`${count}: ${run.name}`, run.time.toFixed(3), ratio(run, runs));
}
