// Plays the benchmark's game, as benches/speed/game.rs does, and prints the milliseconds of its mean frame and of each feature.
// `Script::to_bytes` in benches/speed/script.rs has the script's format.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { FOREVER, doorStates, load } from "hunch-ai";

import { floatsOf, repeat, timeFeatures } from "./features.js";
import { Actor, FRAME } from "./rig.js";

const RUNS = 8;

const read = (name) => new Uint8Array(readFileSync(join(process.argv[2], name)));
const { number, place } = floatsOf(read("frame.script"));

// An empty file is a script with nothing in it.
const [squadCount, guardsPerSquad, doorCount, frameCount] = repeat(4, () => number() ?? 0);
const [leads, posts] = [repeat(squadCount, place), repeat(squadCount * guardsPerSquad, place)];
const doorways = repeat(doorCount, () => ({ centre: place(), size: place() }));
const frames = repeat(frameCount, () => ({ target: place(), told: number(), noise: place(), range: number(), door: number(), state: number() }));

const hunch = await load();
const level = hunch.loadLevel(read("frame.hunchlevel"));

const least = frames.map(() => Infinity);
for (let run = 0; run < RUNS && frameCount > 0; run++) {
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
  world.destroy();
}
if (frameCount > 0) console.log(`TIME|${least.reduce((sum, ms) => sum + ms) / least.length}|Mean frame`);
timeFeatures(hunch, level, read);
