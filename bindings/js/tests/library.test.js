import assert from "node:assert/strict";
import { test } from "node:test";

import { HunchError, MAX_ZONES, clueKinds, load } from "hunch-ai";

import { at, playHunt } from "./hunt.js";
import { Actor, fromCheckout, hall, pinnedHash, play } from "./rig.js";

const hunch = await load();

function assertRefused(call, status, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof HunchError, error);
    assert.equal(error.status, status);
    assert.match(error.message, message);
    return true;
  });
}

test("the shared hunt gives the pinned hash", () => {
  assert.equal(playHunt(hunch), pinnedHash());
});

test("a bad argument is thrown with its name, and changes nothing", () => {
  const { world, squad, level } = hall(hunch);
  const guard = world.addGuard(squad, at(1, 1));
  const zones = new Array(MAX_ZONES + 1).fill(hunch.guardDef().zones[0]);
  const before = world.stateHash();
  for (const [call, message] of [
    [() => world.setGuardPose(guard, { x: 1, z: 1 }), /^position: must be finite/],
    [() => world.setGuardDef(guard, { runSpeed: -1 }), /^def\.runSpeed: must be from 0 to 50/],
    [() => world.setGuardDef(guard, { run_speed: 1 }), /^run_speed: is not a part of a GuardDef/],
    [() => world.setGuardDef(guard, { zones }), /^def\.zoneCount/],
    [() => world.setGuardDef(guard, { keys: -1 }), /^keys: must be a whole number/],
    [() => world.makeNoise(at(1, 1), 5, "bang"), /^kind: must be one of "footstep", .* but is "bang"/],
    [() => world.reportEmpty(squad, [3, NaN]), /^nodes: must be a whole number/],
    [() => hunch.bakeNavmesh({ vertices: [0, 0, 0, 9, 0, 0, 0, 0, 9], indices: [0, 1.5, 2] }), /^indices: must be a whole/],
    [() => world.order(1), /^guard: must be an id/],
    [() => world.step(), /^seconds/],
    [() => world.setName(guard, 7), /^name: must be a string/],
    [() => world.restore(new ArrayBuffer(4)), /must be a Uint8Array/],
    [() => world.setLevel(world), /^level: must be a Level/],
    [() => hunch.levelFromGrid([1, 1], 2, 2), /^cells: must have width × height items/],
  ]) {
    assertRefused(call, "invalidArgument", message);
  }
  assertRefused(() => world.order(squad), "staleId", /^guard/);
  assertRefused(() => world.restore(level.save()), "badFile", /saved world/);
  assert.throws(() => world.setGuardPose(guard), TypeError);
  assert.equal(world.stateHash(), before);
});

test("a save fills the array that it is given, unless that is too short", () => {
  const { world } = hall(hunch);
  const wanted = world.save();
  for (const room of [wanted.length - 1, wanted.length, wanted.length + 1]) {
    const kept = new Uint8Array(new ArrayBuffer(room + 8), 8);
    const saved = world.save(kept);
    assert.deepEqual(saved, wanted);
    assert.equal(saved.buffer === kept.buffer, room >= wanted.length);
  }
});

test("a list of nodes means the same in a typed array", () => {
  const hashes = [[3, 4, 35], new Uint32Array([9, 3, 4, 35]).subarray(1), []].map((nodes) => {
    const { world, squad } = hall(hunch);
    world.reportSighting(squad, world.addTarget(), at(4.5, 0.5));
    world.reportEmpty(squad, nodes, 0.5);
    return world.stateHash();
  });
  assert.equal(hashes[0], hashes[1]);
  assert.notEqual(hashes[0], hashes[2]);
});

test("every cell but 0 is floor, even one that is not a byte", () => {
  assert.equal(hunch.levelFromGrid([0, 1, 256, -1, 0.5, true, false], 7, 1).positions().length, 5);
});

test("what was destroyed, or belongs to another instance, is refused", async () => {
  const { world, level, squad } = hall(hunch);
  const other = await load();
  assertRefused(() => other.createWorld(level), "invalidArgument", /another instance/);
  level.destroy();
  level.destroy();
  assertRefused(() => hunch.createWorld(level), "invalidArgument", /^level: has been destroyed/);
  assert.equal(world.belief(squad).length, 300);
  world.destroy();
  assertRefused(() => world.step(0.1), "invalidArgument", /^world: has been destroyed/);
});

test("a trap stops its own instance for good, and no other", async () => {
  const doomed = await load();
  const { world, level } = hall(doomed);
  // No call is known to trap, so this gives the world an address outside the memory.
  world.address = 2 ** 31 - 8;
  assertRefused(() => world.step(0.1), "panic", /^Hunch has stopped, and must be loaded again: .*out of bounds/);
  assert.ok(doomed.isDead && level.isDead && !hunch.isDead);
  assertRefused(() => level.positions(), "panic", /must be loaded again/);
  world.destroy();
  assert.equal(playHunt(await load()), pinnedHash());
});

test("defs come whole, and go back in part", () => {
  assert.equal(hunch.worldDef().motion, "flight");
  const hard = hunch.guardDef("hard");
  assert.deepEqual([hard.searchTime, hard.role, hard.zones.length], [16, "guard", 4]);
  const [whole, part] = [hard, { searchTime: 16, investigateTime: 7.5 }].map((def) => {
    const { world, squad } = hall(hunch);
    world.addGuard(squad, at(1, 1), undefined, def);
    return world.stateHash();
  });
  assert.equal(whole, part);
});

test("lists of any length come back, and into the array that is given", () => {
  const { world, squad, level } = hall(hunch, 300, 200);
  world.addGuard(squad, at(1, 1));
  world.raiseAlarm(squad, at(100, 100));
  world.step(1);
  const belief = world.belief(squad);
  assert.ok(belief instanceof Float32Array && belief.length === 60_000);
  assert.ok(belief[level.nearestNode(at(100, 100))] > 100 * belief[0]);
  assert.ok(Math.abs(belief.reduce((sum, value) => sum + value) - 1) < 1e-3);
  assert.equal(world.belief(squad, 0n, belief), belief);
  assert.deepEqual(new Set(world.lines(["zone", "belief"]).map((line) => line.kind)), new Set(["zone", "belief"]));
  const copy = hunch.createWorld(hunch.loadLevel(level.save()));
  copy.restore(world.save());
  assert.equal(copy.stateHash(), world.stateHash());
  assert.deepEqual(copy.squads(), [squad]);
});

test("the files of release 0.1.0 open", () => {
  const level = hunch.loadLevel(fromCheckout("tests/fixtures/format-1/rooms.hunchlevel"));
  const world = hunch.createWorld(level);
  world.restore(fromCheckout("tests/fixtures/format-1/0.hunchsave"));
  assert.equal(world.squads().length, 1);
  assert.ok(hunch.loadBuilder(fromCheckout("tests/fixtures/graph-1.json")).waypoints().length > 1);
});

test("counts that would overflow WebAssembly's 32 bits are refused", () => {
  const square = { vertices: [0, 0, 0, 9, 0, 0, 9, 0, 9, 0, 0, 9], indices: [0, 1, 2, 3] };
  assert.throws(() => hunch.bakeNavmesh({ ...square, polygonSizes: [2 ** 31 + 2, 2 ** 31 + 2] }), /^HunchError: navmesh: .*limit/);
  const graph = { format: "hunch-graph", version: 1, waypoints: [{ id: 2 ** 32 - 1, position: [0, 0, 0] }], links: [] };
  const builder = hunch.loadBuilder(new TextEncoder().encode(JSON.stringify(graph)));
  assert.throws(() => builder.add({ position: at(1, 1) }), /waypoint ids/);
});

test("a navmesh bakes in slices, and a graph is built by hand", () => {
  const floor = { vertices: [0, 0, 0, 20, 0, 0, 20, 0, 10, 0, 0, 10], indices: [0, 1, 2, 3], polygonSizes: [4] };
  const bake = hunch.bakeNavmesh(floor);
  while (bake.advance(50) < 1);
  assert.ok(Math.abs(bake.finish().summary().floorArea - 200) < 1);
  const nodes = [0, 4, 8].map((x) => ({ position: at(x, 0) }));
  const graph = hunch.levelFromGraph(nodes, [{ from: 0, to: 1 }, { from: 1, to: 2, oneWay: true }]);
  assert.deepEqual(graph.positions(), nodes.map((node) => node.position));
});

test("rays come in batches of one size, however long an earlier list was", async () => {
  const fresh = await load();
  const bake = fresh.bakeGrid(new Uint8Array(40 * 40).fill(1), 40, 40, { hostRays: true });
  while (bake.takeRays().length === 0) bake.advance(100);
  const count = bake.takeRays().length;
  assert.ok(hall(fresh, 100, 100).level.save().length > 1e6);
  assert.equal(bake.takeRays().length, count);
});

test("a guard's order says when it steps into a teleporter", () => {
  const nodes = [0, 4, 50, 54].map((x) => ({ position: at(x, 0) }));
  const links = [{ from: 0, to: 1 }, { from: 1, to: 2, access: "teleporter" }, { from: 2, to: 3 }];
  const world = hunch.createWorld(hunch.levelFromGraph(nodes, links));
  const actor = new Actor(world, world.addSquad(), at(0, 0));
  world.sendGuard(actor.id, at(54, 0), true);
  const exits = [];
  play(world, [actor], 4, (order) => order.teleports && exits.push({ ...order.next }));
  assert.deepEqual(exits, [at(50, 0)]);
  assert.ok(actor.position.x > 53, String(actor.position.x));
});

test("a guard misses a lamp, names its room and asks to light it", () => {
  const { world, squad } = hall(hunch);
  const actor = new Actor(world, squad, at(2, 5));
  world.addMarker(at(5, 5), "room", "Küche 🕯");
  const lamp = world.addLamp(at(10, 5, 2.5));
  world.setFixtureWatched(lamp, true);
  world.setFixtureEnabled(lamp, false);
  const chores = new Map();
  const events = play(world, [actor], 10, (order) => chores.set(order.chore, order.choreFixture));
  const clue = events.find((event) => event.kind === "foundClue");
  assert.deepEqual([clue.guard, clue.fixture, clueKinds[clue.tag]], [actor.id, lamp, "lamp"]);
  assert.equal(world.roomName(world.roomAt(clue.place)), "Küche 🕯");
  assert.equal(chores.get("lightLamp"), lamp);
});

test("a scene's objects are kept in step, and a wrong property is reported once", () => {
  const { world } = hall(hunch);
  const squad = world.syncSquad("night shift", {});
  const target = world.syncTarget(1n, { position: at(6, 5) }, {});
  const camera = world.syncCamera(2n, squad, { position: at(1, 5, 2), facing: at(1, 0), difficulty: "normal" }, {});
  world.syncFixture(3n, { kind: "light", brightness: 7 });
  world.step(3);
  world.step(3);
  assert.equal(world.awareness(camera, target).awareness, "alert");
  const { key, problem } = world.takeProblem();
  assert.deepEqual([key, problem.status], [3n, "invalidArgument"]);
  assert.equal(world.takeProblem().problem, undefined);
});
