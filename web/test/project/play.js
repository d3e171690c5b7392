// The scene of crates/quadrille-ffi/tests/scene, call for call. It gives the lines that they print.

import { Shape, World } from "quadrille";

const TICK = 1 / 64;
const STRIDE = 1 / 16;
const xy = (x, y) => ({ x, y });

export function play() {
  const world = new World({ gravity: xy(0, -10) });
  const cells = (x, y, width, height, tile = {}) => terrain.fillRect({ x, y, width, height }, tile);
  const terrain = world.tiles(world.insert({ tiles: { cellSize: 1 }, fixed: true }));
  cells(0, -2, 40, 2);
  cells(38, 0, 1, 1, { points: [xy(0, 0), xy(1, 0), xy(1, 1)] });
  cells(39, 0, 1, 12);
  cells(20, 0, 1, 8);

  for (let i = 0; i < 6; i++) world.insert({ shape: Shape.rect(1, 1), position: xy(10, 0.5 + i), rigid: true });
  const ball = world.insert({ shape: Shape.circle(0.75), position: xy(3, 8), rigid: true, mass: 8 });
  world.insertJoint({ type: "rod", a: null, b: ball, onA: xy(9, 8), onB: xy(3, 8) });
  const hero = world.insert({ shape: Shape.rect(0.75, 1.5), position: xy(1, 2) });

  const agents = Float64Array.from({ length: 200 }, (_, i) =>
    world.insert({ shape: Shape.circle(0.25), position: xy(23 + (i % 20) * 0.75, 1 + Math.floor(i / 20) * 0.75) }));
  const positions = world.positions(agents, new Float32Array(2 * agents.length));

  const lines = [];
  for (let tick = 1; tick <= 256; tick++) {
    if (tick === 64) {
      terrain.set(xy(20, 2), null);
      const [piece] = terrain.splitIslands();
      world.setRigid(piece, true);
      world.applyImpulse(piece, xy(-8, 0), xy(20.5, 7.5));
    }
    world.moveCrowd(agents, positions.map((at, i) => (at < (i % 2 === 0 ? 36 : 1) ? STRIDE : -STRIDE)), positions);
    world.moveBy(hero, xy(STRIDE, -STRIDE), { up: xy(0, 1) });
    world.step(TICK);
    if (tick % 64 === 0) lines.push(`tick ${tick}: ${world.checksum()}`);
  }
  return lines.join("\n");
}
