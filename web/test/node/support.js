// What the tests share.

import assert from "node:assert/strict";

export const xy = (x, y) => ({ x, y });

/** Numbers from 0 up to 1, each a multiple of 1/1024, so that sums of them are exact in 32 bits. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0, (seed >>> 22) / 1024);
}

export function near(actual, expected, tolerance = 1e-3) {
  if (typeof expected === "object") return Object.keys(expected).forEach((key) => near(actual[key], expected[key], tolerance));
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step(1 / 60);
}
