// What the package's types must take, and what they must refuse.

import { type Contact, type Id, Shape, type Table, World } from "quadrille";
import { BoxIndex } from "quadrille/box-index";

const world = new World({ gravity: { x: 0, y: 10 } });
const at = { x: 0, y: 0 };
const id: Id = world.insert({ shape: Shape.circle(1), rigid: true });
world.tiles(world.insert({ tiles: { cellSize: 8, rows: ["-"], legend: { "-": { oneWay: "minY" } } } })).set(at, null);
world.insertJoint({ type: "hinge", a: null, b: id, at, limits: [0, 1] });
const contacts: Table<Contact> = world.contacts(world.contacts());
export const depths: Float64Array = contacts.columns.depth;
export const places: Float32Array = world.positions([id], new Float32Array(2));
export const items: number[] = [...new BoxIndex().pairs()].map(({ a }) => a);

// @ts-expect-error A collider needs a shape or tiles.
world.insert({ position: at });
// @ts-expect-error A ray may miss.
export const hit: Id = world.castRay(at, at).id;
// @ts-expect-error A rod has no motor.
world.insertJoint({ type: "rod", a: null, b: id, onA: at, onB: at, motor: { speed: 1, maxForce: 1 } });
// @ts-expect-error Ids don't fit in 32 bits.
world.setPositions(new Uint32Array(1), [0, 0]);
// @ts-expect-error A table is for one kind of row.
world.events(contacts);
