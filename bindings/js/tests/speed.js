// Plays the benchmark's game, as benches/speed/game.rs does, and prints the milliseconds of its mean frame and of its largest calls.
// `Script::to_bytes` in benches/speed/script.rs has the script's format.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { FOREVER, doorStates, load } from "hunch-ai";

import { Actor, FRAME } from "./rig.js";

const RUNS = 8;
const TRIES = 12;

const read = (name) => new Uint8Array(readFileSync(join(process.argv[2], name)));
const floats = new Float32Array(read("frame.script").buffer).values();
const number = () => floats.next().value;
const place = () => ({ x: number(), y: number(), z: number() });
const repeat = (length, make) => Array.from({ length }, make);

const [squadCount, guardsPerSquad, doorCount, frameCount] = repeat(4, number);
const [leads, posts] = [repeat(squadCount, place), repeat(squadCount * guardsPerSquad, place)];
const doorways = repeat(doorCount, () => ({ centre: place(), size: place() }));
const frames = repeat(frameCount, () => ({ target: place(), told: number(), noise: place(), range: number(), door: number(), state: number() }));

const hunch = await load();
const levelFile = read("frame.hunchlevel");
const level = hunch.loadLevel(levelFile);

function time(name, work) {
  const times = repeat(TRIES, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });
  console.log(`TIME|${Math.min(...times)}|${name}`);
}

/** The twin of benches/speed/calls/transfers.rs. */
function timeTransfers(world, squad, actors) {
  const [belief, cones, lines, save] = [world.belief(squad), actors.map(() => []), [], world.save()];
  time("Read a belief", () => world.belief(squad, 0n, belief));
  time("Read every sight cone", () => actors.forEach((actor, index) => world.sightCone(actor.id, 0n, 1, cones[index])));
  time("Read the overlay's lines", () => world.lines(["zone", "route", "belief", "sound", "fixture"], lines));
  time("Save", () => world.save());
  time("Restore", () => world.restore(save));
  time("Load the level", () => hunch.loadLevel(levelFile).destroy());
}

const least = frames.map(() => Infinity);
for (let run = 0; run < RUNS; run++) {
  const world = hunch.createWorld(level);
  const doors = doorways.map((doorway) => world.addDoor(doorway, "closed"));
  const [target, events] = [world.addTarget(), []];
  world.setTargetPose(target, frames[0].target, "hidden");
  const squads = leads.map(() => world.addSquad({ cunning: 1, maxSearchers: guardsPerSquad }));
  const actors = posts.map((post, index) => new Actor(world, squads[Math.floor(index / guardsPerSquad)], post, { searchTime: FOREVER }));
  squads.forEach((squad, index) => world.reportSighting(squad, target, leads[index]));
  frames.forEach((frame, index) => {
    const began = performance.now();
    for (const actor of actors) {
      world.setGuardPose(actor.id, actor.position, actor.facing);
      if (actor.order.door) world.setDoor(actor.order.door, "open");
    }
    world.setTargetPose(target, frame.target);
    if (frame.told >= 0) world.reportSighting(squads[frame.told], target, frame.target);
    if (frame.range > 0) world.makeNoise(frame.noise, frame.range);
    if (frame.door >= 0) world.setDoor(doors[frame.door], doorStates[frame.state]);
    world.step(FRAME);
    for (const actor of actors) world.order(actor.id, actor.order);
    world.events(events);
    least[index] = Math.min(least[index], performance.now() - began);
    for (const actor of actors) actor.obey();
  });
  if (run === RUNS - 1) timeTransfers(world, squads[0], actors);
  world.destroy();
}
console.log(`TIME|${least.reduce((sum, ms) => sum + ms) / least.length}|Mean frame`);
