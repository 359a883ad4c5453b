// The hunt of tests/c/hunt.c, which every language plays. It runs in Node, in a page and in a worker.

export const at = (x, z, y = 0) => ({ x, y, z });

export function playHunt(hunch) {
  const cells = Uint8Array.from({ length: 32 * 18 }, (_, cell) => {
    const [x, z] = [cell % 32, Math.floor(cell / 32)];
    return !((x % 8 === 7 && z % 6 !== 2) || (z % 6 === 5 && x % 8 !== 3));
  });
  const world = hunch.createWorld(hunch.levelFromGrid(cells, 32, 18));
  const squad = world.addSquad();
  const guards = [at(1.5, 2.5), at(19.5, 14.5), at(27.5, 8.5)].map((post) => world.addGuard(squad, post, at(1, 0)));
  const target = world.addTarget();
  const door = world.addDoor({ centre: at(15.5, 2.5, 1), size: at(0.25, 1, 2) }, "open");
  world.addLight({ centre: at(27.5, 2.5, 1), size: at(5, 5, 5) }, 0.25);
  world.addHidingSpot(at(9.5, 0.5));

  for (let frame = 0; frame < 768; frame++) {
    world.setTargetPose(target, at(5.5 + Math.min(frame, 384) / 16, 2.5));
    if (frame === 192) world.setDoor(door, "locked");
    if (frame === 448) world.makeNoise(at(19.5, 8.5), 30, "distraction", 7);
    world.step(1 / 64);
    for (const guard of frame % 96 === 95 ? guards : []) {
      const { next, lookAt } = world.order(guard);
      world.setGuardPose(guard, next, at(lookAt.x - next.x, lookAt.z - next.z, lookAt.y - next.y));
    }
  }
  return world.stateHash().toString(16).padStart(16, "0");
}
