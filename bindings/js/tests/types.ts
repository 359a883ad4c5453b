// Mistakes that the packed types must catch. This file is only checked, and never run.

import type { World } from "hunch-ai";

export function misuse(world: World): void {
  const squad = world.addSquad({ cunning: 1 });
  const guard = world.addGuard(squad, { x: 0, y: 0, z: 0 });
  // @ts-expect-error A squad is not a guard.
  world.order(squad);
  // @ts-expect-error There is no such state.
  world.setDoor(world.order(guard).door, "ajar");
  // @ts-expect-error There is no such setting.
  world.setGuardDef(guard, { speed: 3 });
  // @ts-expect-error There is no such activity.
  if (world.order(guard).activity === "chasing") world.destroy();
}
