// Rigid bodies, against box2d3-wasm, Rapier and planck.
// Usage: node rigid.js [heap] [wrecks] [--only ours,rapier]
//
// The engines diverge, so each one's outcome is shown beside its time.

import { World } from "../dist/quadrille.js";
import { chosen, ratio, row, seeded, wants } from "./common.js";
import { ENGINES } from "./engines.js";

const STEPS = 600;
/** Contenders take turns of this many steps, so that a slow spell of the machine falls on them all. */
const TURN = 25;
/** A peer that has taken this many times as long as the fastest, and a second, is stopped. */
const HOPELESS = 6;
/** Ours may end with its heap this much higher or lower than the nearest peer's. */
const HEIGHT_TOLERANCE = 0.05;
const BIN_WIDTH = 120;
const CELL = 0.25;

const rect = (width, height) => ({ rects: [{ x: 0, y: 0, width, height }] });
const wall = (x, y, width, height) => ({ ...rect(width, height), position: { x, y }, angle: 0, fixed: true });
const BIN = [wall(0, -1, BIN_WIDTH + 4, 2), ...[-1, 1].map((side) => wall(side * (BIN_WIDTH / 2 + 1), 200, 2, 400))];

function pebble(random) {
  const size = 0.4 + 0.2 * random();
  const corner = (i) => ({ x: size * Math.cos(0.4 * Math.PI * i), y: size * Math.sin(0.4 * Math.PI * i) });
  const forms = [{ circle: size }, rect(1.6 * size, 1.6 * size), { capsule: [0.5 * size, 0.6 * size] }, { polygon: [0, 1, 2, 3, 4].map(corner) }];
  return forms[Math.floor(4 * random())];
}

/** About 250 cells in one piece, with a frayed rim. The peers get it as its fewest rectangles. */
function wreck(random) {
  const lobes = [2, 3, 5].map((count) => ({ count, height: 1.3 * random(), phase: 7 * random() }));
  const cells = Uint8Array.from({ length: 28 * 28 }, (_, at) => {
    const [x, y] = [(at % 28) - 13.5, Math.floor(at / 28) - 13.5];
    const waves = lobes.reduce((sum, { count, height, phase }) => sum + height * Math.sin(count * Math.atan2(y, x) + phase), 0);
    return Math.hypot(x, y) < 8.2 + waves + 1.4 * random();
  });
  const tiles = { cellSize: CELL, origin: { x: -14, y: -14 }, width: 28, cells };
  const world = new World();
  const grid = world.tiles(world.insert({ tiles }));
  grid.splitIslands();
  cells.forEach((_, at) => (cells[at] = grid.get({ x: (at % 28) - 14, y: Math.floor(at / 28) - 14 }) !== null));
  const rects = grid.rects().map(({ x, y, width, height }) => ({
    x: CELL * (x + width / 2), y: CELL * (y + height / 2), width: CELL * width, height: CELL * height,
  }));
  return { tiles, rects };
}

function poured(count, spacing, columns, bottom, jitter, form) {
  const random = seeded();
  return Array.from({ length: count }, (_, at) => {
    const x = spacing * ((at % columns) - (columns - 1) / 2) + jitter * (random() - 0.5);
    return { ...form(random), position: { x, y: bottom + spacing * Math.floor(at / columns) }, angle: 6 * random(), fixed: false };
  });
}

const SCENES = { heap: () => poured(6000, 1.5, 80, 1, 0.1, pebble), wrecks: () => poured(225, 7.5, 15, 4, 0, wreck) };

function outcome(engine, count) {
  const states = Array.from({ length: count }, (_, i) => engine.read(i));
  const inside = states.filter(([{ x, y }]) => Math.abs(x) < BIN_WIDTH / 2 && y > 0);
  const mean = (of) => inside.reduce((sum, state) => sum + of(state), 0) / inside.length;
  return { height: mean(([{ y }]) => y), speed: mean(([, { x, y }]) => Math.hypot(x, y)), escaped: count - inside.length };
}

row("Scene", "Mean, ms", "Ratio", "Height", "Speed", "Escaped");
for (const [scene, make] of Object.entries(SCENES).filter(([name]) => wants(name))) {
  const bodies = make();
  let runs = [];
  for (const [name, build] of chosen(ENGINES)) {
    const engine = await build([...bodies, ...BIN]);
    if (engine) runs.push({ name, engine, time: 0 });
  }
  for (let steps = TURN; steps <= STEPS; steps += TURN) {
    for (const run of runs) {
      const start = performance.now();
      for (let i = 0; i < TURN; i++) run.engine.step();
      run.time += performance.now() - start;
    }
    const fastest = Math.min(...runs.filter((run) => run.name !== "ours").map((run) => run.time));
    runs = runs.filter(({ name, time }) => {
      if (name === "ours" || time < Math.max(1000, HOPELESS * fastest)) return true;
      console.log(`${scene}: ${name} was stopped at step ${steps}, ${(time / fastest).toFixed(0)}× behind the fastest peer`);
      return false;
    });
  }
  for (const run of runs) Object.assign(run, outcome(run.engine, bodies.length));
  for (const run of runs) {
    row(`${scene}: ${run.name}`, (run.time / STEPS).toFixed(2), ratio(run, runs), run.height.toFixed(2), run.speed.toFixed(4), run.escaped);
    const isLevel = (peer) => peer !== run && Math.abs(run.height / peer.height - 1) < HEIGHT_TOLERANCE;
    if (ratio(run, runs) && (run.escaped > 0 || !runs.some(isLevel))) {
      console.error(`error: our outcome of ${scene} is worse than the peers'`);
      process.exitCode = 1;
    }
  }
}
