// Each engine that the rigid bodies race. It builds a list of bodies, and gives a function that
// steps them and one that reads each one's centre of mass and velocity.
//
// A body has a position, an angle, `fixed`, and one of `circle` (a radius), `capsule` (half its
// core, and a radius), `polygon`, or `rects`. If the rects came from a grid, it also has `tiles`.

import { Shape, World } from "../dist/quadrille.js";

const TICK = 1 / 60;
const GRAVITY = { x: 0, y: -10 };
const FRICTION = 0.6;

function ours(bodies) {
  const world = new World({ gravity: GRAVITY, sleeping: false });
  const ids = bodies.map(({ position, angle, fixed, circle, capsule, polygon, rects, tiles }) => {
    const settings = { position, angle, fixed, rigid: !fixed };
    if (tiles) return world.insert({ tiles, ...settings });
    const shape = circle ? Shape.circle(circle)
      : capsule ? Shape.capsule({ x: 0, y: -capsule[0] }, { x: 0, y: capsule[0] }, capsule[1])
      : polygon ? Shape.polygon(polygon)
      : Shape.rect(rects[0].width, rects[0].height);
    return world.insert({ shape, ...settings });
  });
  return { step: () => world.step(TICK), read: (i) => [world.centerOfMass(ids[i]), world.velocity(ids[i])] };
}

async function box2d(bodies) {
  // Under Node this is its build with SIMD, which a page gets only with special headers.
  globalThis.navigator ??= { hardwareConcurrency: 1 };
  const b2 = await (await import("box2d3-wasm")).default({ pthreadCount: 0 });
  const vec = ({ x, y }) => new b2.b2Vec2(x, y);
  const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { gravity: vec(GRAVITY), enableSleep: false }));
  const settings = b2.b2DefaultShapeDef();
  settings.material.friction = FRICTION;
  const ids = bodies.map(({ position, angle, fixed, circle, capsule, polygon, rects }) => {
    const type = fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    const id = b2.b2CreateBody(world, Object.assign(b2.b2DefaultBodyDef(), { type, position: vec(position), rotation: b2.b2MakeRot(angle) }));
    if (circle) b2.b2CreateCircleShape(id, settings, Object.assign(new b2.b2Circle(), { center: vec({ x: 0, y: 0 }), radius: circle }));
    if (capsule) {
      const [center1, center2] = [-capsule[0], capsule[0]].map((y) => vec({ x: 0, y }));
      b2.b2CreateCapsuleShape(id, settings, Object.assign(new b2.b2Capsule(), { center1, center2, radius: capsule[1] }));
    }
    if (polygon) b2.b2CreatePolygonShape(id, settings, b2.b2MakePolygon(b2.b2ComputeHull(polygon.map(vec)), 0));
    for (const rect of rects ?? []) {
      b2.b2CreatePolygonShape(id, settings, b2.b2MakeOffsetBox(rect.width / 2, rect.height / 2, vec(rect), b2.b2MakeRot(0)));
    }
    return id;
  });
  return {
    step: () => b2.b2World_Step(world, TICK, 4),
    read: (i) => [b2.b2Body_GetWorldCenterOfMass(ids[i]), b2.b2Body_GetLinearVelocity(ids[i])],
  };
}

async function rapier(bodies, usesCompounds) {
  const { init, ColliderDesc, Cuboid, RigidBodyDesc, World } = (await import("@dimforge/rapier2d-compat")).default;
  await init();
  const world = new World(GRAVITY);
  const made = bodies.map(({ position, angle, fixed, circle, capsule, polygon, rects }) => {
    const settings = fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic();
    const body = world.createRigidBody(settings.setTranslation(position.x, position.y).setRotation(angle).setCanSleep(false));
    const add = (collider) => world.createCollider(collider.setFriction(FRICTION), body);
    if (circle) add(ColliderDesc.ball(circle));
    else if (capsule) add(ColliderDesc.capsule(...capsule));
    else if (polygon) add(ColliderDesc.convexHull(new Float32Array(polygon.flatMap(({ x, y }) => [x, y]))));
    else if (usesCompounds && rects.length > 1) {
      add(ColliderDesc.compound(rects.map((rect) => new Cuboid(rect.width / 2, rect.height / 2)), rects, rects.map(() => 0)));
    } else for (const { x, y, width, height } of rects) add(ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x, y));
    return body;
  });
  return { step: () => world.step(), read: (i) => [made[i].worldCom(), made[i].linvel()] };
}

async function planck(bodies) {
  const { Box, Circle, Polygon, World } = await import("planck");
  const world = new World({ gravity: GRAVITY, allowSleep: false });
  const made = bodies.map(({ position, angle, fixed, circle, capsule, polygon, rects }) => {
    const body = world.createBody({ type: fixed ? "static" : "dynamic", position, angle });
    // It has no capsule.
    const shapes = circle ? [new Circle(circle)]
      : capsule ? [new Box(capsule[1], capsule[0]), ...[-capsule[0], capsule[0]].map((y) => new Circle({ x: 0, y }, capsule[1]))]
      : polygon ? [new Polygon(polygon)]
      : rects.map((rect) => new Box(rect.width / 2, rect.height / 2, rect));
    for (const shape of shapes) body.createFixture(shape, { density: 1, friction: FRICTION });
    return body;
  });
  return { step: () => world.step(TICK), read: (i) => [made[i].getWorldCenter(), made[i].getLinearVelocity()] };
}

export const ENGINES = {
  ours,
  "box2d3-wasm": box2d,
  rapier: (bodies) => rapier(bodies, false),
  "rapier, compounds": (bodies) => bodies.some((body) => body.tiles) && rapier(bodies, true),
  planck,
};
