import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { load } from "hunch-ai";

import { at } from "./hunt.js";
import { Actor, FRAME, hall } from "./rig.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

test("a frame of 32 hunting guards makes next to no garbage", async (context) => {
  const { world, squad } = hall(await load(), 60, 20);
  const actors = Array.from({ length: 32 }, (_, index) => new Actor(world, squad, at(1.5 + index, 1.5), { searchTime: 1e9 }));
  const [target, hideout, events] = [world.addTarget(), at(50.5, 15.5), []];
  world.reportSighting(squad, target, at(30, 10));
  const givePose = (actor) => world.setGuardPose(actor.id, actor.position, actor.facing);
  const readOrder = (actor) => world.order(actor.id, actor.order);
  const frame = () => {
    world.setTargetPose(target, hideout, "hidden");
    actors.forEach(givePose);
    world.step(FRAME);
    world.events(events);
    actors.forEach(readOrder);
  };
  for (let count = 0; count < 3000; count++) {
    frame();
    for (const actor of actors) actor.obey();
  }
  // The median of a few rounds, since the compiler also allocates when it chooses.
  const rounds = Array.from({ length: 9 }, () => {
    collect();
    const before = youngBytes();
    for (let count = 0; count < 20; count++) frame();
    return (youngBytes() - before) / 20;
  });
  const bytes = rounds.sort((a, b) => a - b)[4];
  context.diagnostic(`${bytes} bytes a frame`);
  assert.ok(bytes >= 0 && bytes < 500, `${bytes} bytes a frame`);
});

test("worlds that are only forgotten give their memory back", async () => {
  const hunch = await load();
  const { level } = hall(hunch, 100, 100);
  const sizes = [];
  for (let round = 0; round < 30; round++) {
    hunch.createWorld(level).addSquad();
    collect();
    await new Promise((resolve) => setTimeout(resolve, 0));
    sizes.push(hunch.native.bytes.length);
  }
  assert.ok(sizes.at(-1) < 1.5 * sizes[5], String(sizes));
});
