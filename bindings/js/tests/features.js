// The twin of benches/speed/calls/features.rs, which describes the files.

import { FRAME } from "./rig.js";

export const repeat = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Functions that each take the next number, or the next three, from a file of floats. */
export function floatsOf(file) {
  const floats = new Float32Array(file.buffer).values();
  const number = () => floats.next().value;
  return { number, place: () => ({ x: number(), y: number(), z: number() }) };
}

/** A function that takes and answers the rays of a world or a bake, and keeps its objects from one call to the next. */
function rayCaster(isBlocked) {
  const [rays, answers] = [[], []];
  return (asker) => {
    asker.takeRays(rays);
    for (let i = 0; i < rays.length; i++) {
      const answer = (answers[i] ??= { ticket: 0, blocked: false });
      answer.ticket = rays[i].ticket;
      answer.blocked = isBlocked(rays[i]);
    }
    answers.length = rays.length;
    asker.answerRays(answers);
  };
}

/** The ways to build and to bake the level that a file describes, as in benches/speed/calls/source.rs. */
function readSource(hunch, file, ends, places) {
  const { number, place } = floatsOf(file);
  const list = (floatsEach, read) => repeat(number() / floatsEach, read);
  const mesh = (sides, numbers) => ({
    vertices: new Float32Array(numbers),
    indices: new Uint32Array(numbers.length / 3).map((_, index) => index),
    polygonSizes: new Uint32Array(numbers.length / 3 / sides).fill(sides),
  });
  const [width, sightRange] = list(1, number);
  const cells = new Uint8Array(list(1, number));
  const nodes = list(3, () => ({ position: place() }));
  const links = list(2, () => ({ from: number(), to: number() }));
  const walls = list(7, () => ({ from: place(), to: place(), height: number() }));
  const [navmesh, occluders] = [4, 3].map((sides) => mesh(sides, list(1, number)));
  const teleporters = (at) => repeat(32, (i) => ({ from: at[i], to: at[i + 32], access: "teleporter" }));
  const [navLinks, linksAndTeleporters] = [teleporters(places), links.concat(teleporters(ends))];
  const isAcrossWall = ({ from, to }) => from.x >> 3 !== to.x >> 3;
  const graph = buildGraph();

  function buildGraph() {
    const builder = hunch.createBuilder();
    const ids = nodes.map((node) => builder.add(node));
    for (const link of links) builder.link({ from: ids[link.from], to: ids[link.to] });
    builder.setWalls(walls);
    return builder;
  }

  function bake(hasTeleporters) {
    if (cells.length > 0) return hunch.levelFromGrid(cells, width, width, { sightRange });
    if (nodes.length > 0) return hunch.levelFromGraph(nodes, hasTeleporters ? linksAndTeleporters : links, walls, { sightRange });
    return hunch.levelFromNavmesh(navmesh, hasTeleporters ? navLinks : [], occluders, { sightRange });
  }

  function begin(def) {
    if (cells.length > 0) return hunch.bakeGrid(cells, width, width, def);
    return nodes.length > 0 ? graph.bake(def) : hunch.bakeNavmesh(navmesh, [], occluders, def);
  }

  /** The level, and the milliseconds of the longest step. */
  function bakeInSlices(hostRays) {
    const [cast, laps] = [rayCaster(isAcrossWall), [performance.now()]];
    const job = begin({ sightRange, hostRays });
    do {
      laps.push(performance.now());
      if (hostRays) cast(job);
    } while (job.advance(100) < 1);
    laps.push(performance.now());
    const level = job.finish();
    job.destroy();
    laps.push(performance.now());
    return { level, longest: laps.slice(1).reduce((most, lap, i) => Math.max(most, lap - laps[i]), 0) };
  }

  return { buildGraph, bake, bakeInSlices };
}

/** A batch's work may leave in `left` the `level` on which it is to end, and the `longest` step of a bake. */
function tableOf(hunch, level, world, save, read, left) {
  const [levelFile, raysSave, teleportersFile] = ["frame.hunchlevel", "rays.hunchsave", "teleporters.hunchlevel"].map(read);
  const yard = hunch.levelFromGrid(new Uint8Array(32 * 32).fill(1), 32, 32);
  const names = ["squad", "target", "door", "blocker", "light", "lamp", "screen"];
  const [squad, target, door, blocker, light, lamp, screen] = names.map((name) => world.findId(name));
  const guards = repeat(32, (i) => world.findId(`guard ${i}`));
  const positions = level.positions();
  const nodes = new Uint32Array(64).map((_, i) => (i * positions.length) / 64);
  const places = repeat(64, (i) => ({ ...positions[nodes[i]] }));
  const source = readSource(hunch, read("frame.source"), nodes, places);
  const stops = places.slice(0, 8).map((position) => ({ position }));
  const [east, size] = [{ x: 1, y: 0, z: 0 }, { x: 2, y: 4, z: 2 }];
  const [order, posture] = [world.order(guards[0]), world.posture(guards[0], east, 0, 0)];
  const [belief, roomBelief] = [world.belief(squad), world.roomBelief(squad)];
  const [routes, cones, events, habits, lines] = [guards.map(() => []), guards.map(() => []), [], [], []];
  const bytes = new Uint8Array(2 * (levelFile.length + save.length));

  const guard = (i) => guards[i % 32];
  const place = (i) => places[i % 64];
  const box = (i) => ({ centre: place(i), size });
  const share = (i) => (i % 2 === 0 ? 0.25 : 0.75);
  const record = (i) => i === 0 && world.record(60);
  const wantRays = (i) => i === 0 && world.restore(raysSave);
  const cast = rayCaster(() => false);

  function stepThroughTeleporters(i) {
    if (i === 0) world.setLevel((left.level = hunch.loadLevel(teleportersFile)));
    world.setGuardPose(guard(i), place(i), east);
    world.sendGuard(guard(i), place(i + 32), true);
    world.step(FRAME);
    for (const each of guards) {
      if (world.order(each, order).teleports) world.setGuardPose(each, order.next, east);
    }
  }

  return {
    "Give a guard's pose": (i) => world.setGuardPose(guard(i), place(i), east),
    "Give a target's pose": (i) => world.setTargetPose(target, place(i)),
    Step: () => world.step(FRAME),
    "Step with the game's rays": (i) => (wantRays(i), world.step(FRAME), cast(world)),
    "Take and answer 16 rays": (i) => (wantRays(i), cast(world)),
    "Step through teleporters": stepThroughTeleporters,
    "Read an order or a chore": (i) => world.order(guard(i), order),
    "Read a posture": (i) => world.posture(guard(i), east, 0, FRAME, posture),
    "Read a route": (i) => world.route(guard(i), routes[i % 32]),
    "Read the events and cues": () => world.events(events),

    "Open or shut a door": (i) => world.setDoor(door, i % 2 === 0 ? "open" : "closed"),
    "Change a door's keys": (i) => world.setDoorKeys(door, i % 2),
    "Watch a door for clues": (i) => world.setFixtureWatched(door, i % 2 === 1),
    "Add and remove a door": (i) => world.removeFixture(world.addDoor(box(i), "closed")),
    "Move a blocker": (i) => world.moveFixture(blocker, box(i)),
    "Dim a light": (i) => world.setLight(light, share(i)),
    "Add and remove a lamp": (i) => world.removeFixture(world.addLamp(place(i))),
    "Move a lamp": (i) => world.setLampPose(lamp, place(i)),
    "Dim a lamp": (i) => world.setLampDef(lamp, { brightness: share(i) }),
    "Move a screen": (i) => world.moveFixture(screen, box(i)),
    "Thin a screen": (i) => world.setScreenDef(screen, { opacity: share(i) }),
    "Add and remove an area": (i) => world.removeFixture(world.addArea(box(i), "trespass")),
    "Add and remove a hiding spot": (i) => world.removeFixture(world.addHidingSpot(place(i))),
    "Add and remove evidence": (i) => world.removeFixture(world.addEvidence(place(i))),
    "Add and remove a prize": (i) => world.removeFixture(world.addMarker(place(i), "prize", "gem")),

    "Make a noise": (i) => world.makeNoise(place(i), 15),
    "Report a sighting": (i) => world.reportSighting(squad, target, place(i)),
    "Report a sound": (i) => world.reportHeard(squad, place(i), 5, 0.5),
    "Report 64 nodes empty": () => world.reportEmpty(squad, nodes, 0.5),
    "Report a view empty": (i) => world.reportViewEmpty(guard(i), 0.5),
    "Raise an alarm and call it off": (i) => (world.raiseAlarm(squad, place(i)), world.callOff(squad)),

    "Add and remove a guard": (i) => world.removeGuard(world.addGuard(squad, place(i), east)),
    "Add and remove a target": () => world.removeTarget(world.addTarget()),
    "Add and remove a squad": () => world.removeSquad(world.addSquad()),
    "Give a guard a def with keys": (i) => world.setGuardDef(guard(i), { keys: 1 }),
    "Send a guard": (i) => world.sendGuard(guard(i), place(i), true),
    "Drive and release a guard": (i) => (world.driveGuard(guard(i)), world.releaseGuard(guard(i))),
    "Stun a guard": (i) => world.stun(guard(i), 5),
    "Give a patrol of 8 stops": (i) => world.setGuardPatrol(guard(i), stops),

    "Find the nearest node": (i) => level.nearestNode(place(i)),
    "Read the light at a place": (i) => world.lightAt(place(i)),
    "Name the room at a place": () => world.roomName(world.roomAt(place(0))),
    "Find an id by name": () => world.findId("door"),
    "Read the phase": () => world.phase(squad),
    "Read the habits": () => world.habits(squad, target, habits),
    "Read what a node sees": (i) => level.visibleNodes(nodes[i % 64]),
    "Read a sight cone": (i) => world.sightCone(guard(i), target, 1, cones[i % 32]),
    "Read a belief": () => world.belief(squad, target, belief),
    "Read the belief by room": () => world.roomBelief(squad, target, roomBelief),
    "Read the belief in one room": () => world.beliefInRoom(squad, target, "vault"),
    "Read the overlay's lines": () => world.lines(["zone", "route", "belief", "sound", "fixture"], lines),
    "Read every node's position": () => level.positions(positions),

    Save: () => world.save(),
    "Save, into a kept buffer": () => world.save(bytes),
    Restore: () => world.restore(save),
    "Step while recording": (i) => (record(i), world.step(FRAME)),
    "Save a recording": (i) => (record(i), world.saveRecording()),
    "Save a recording, into a kept buffer": (i) => (record(i), world.saveRecording(bytes)),
    "Change level and change back": () => (world.setLevel(yard), world.setLevel(level)),
    "Save the level": () => level.save(),
    "Load the level": () => hunch.loadLevel(levelFile).destroy(),
    "Build a graph": () => source.buildGraph().destroy(),
    Bake: () => source.bake(false).destroy(),
    "Bake with teleporters": () => (left.level = source.bake(true)),
    "Bake in slices": () => Object.assign(left, source.bakeInSlices(false)),
    "Bake with the game's rays": () => Object.assign(left, source.bakeInSlices(true)),
  };
}

/** Prints the least milliseconds of a call in each batch. `read` gives a file's bytes. */
export function timeFeatures(hunch, level, read) {
  const [world, save, left] = [hunch.createWorld(level), read("frame.hunchsave"), {}];
  world.restore(save);
  const table = Object.entries(tableOf(hunch, level, world, save, read, left));
  for (const batch of new TextDecoder().decode(read("frame.batches")).split("\n").filter(Boolean)) {
    const [feature, ...numbers] = batch.split("|");
    const [tries, calls] = numbers.map(Number);
    const ways = table.filter(([name]) => name.split(",")[0] === feature);
    if (ways.length === 0) throw new Error(`The table lacks "${feature}".`);
    for (const [name, work] of ways) {
      world.record(0);
      world.restore(save);
      const times = repeat(tries, (attempt) => {
        const began = performance.now();
        for (let i = attempt * calls; i < (attempt + 1) * calls; i++) work(i);
        return performance.now() - began;
      });
      console.log(`TIME|${Math.min(...times) / calls}|${name}`);
      if (name === "Bake in slices") console.log(`TIME|${left.longest}|The longest of a bake's slices`);
      if (left.level) world.setLevel(left.level);
      if (world.stateHash() !== BigInt(numbers[2])) throw new Error(`"${name}" differs from C's.`);
      if (left.level) world.setLevel(level);
      left.level?.destroy();
      delete left.level;
    }
  }
}
