// A small game for the tests, and the files that they take from the checkout.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { at } from "./hunt.js";

export const FRAME = 1 / 60;

export const fromCheckout = (path) => readFileSync(join(process.env.HUNCH_CHECKOUT, path));

export const pinnedHash = () => fromCheckout("tests/hunt.hash").toString().trim();

export function hall(hunch, width = 30, depth = 10) {
  const level = hunch.levelFromGrid(new Uint8Array(width * depth).fill(1), width, depth, { sightRange: width > 100 ? 3 : 20 });
  const world = hunch.createWorld(level);
  return { level, world, squad: world.addSquad() };
}

/** A guard who does as it is told. */
export class Actor {
  constructor(world, squad, position, def) {
    this.position = at(position.x, position.z, position.y);
    this.facing = at(1, 0);
    this.id = world.addGuard(squad, position, this.facing, def);
    this.order = world.order(this.id);
  }

  obey() {
    const { position, facing, order } = this;
    const x = order.next.x - position.x;
    const z = order.next.z - position.z;
    const share = order.teleports ? 1 : Math.min(1, (order.speed * FRAME) / (Math.sqrt(x * x + z * z) + 1e-9));
    position.x += x * share;
    position.y += (order.next.y - position.y) * share;
    position.z += z * share;
    const yaw = Math.atan2(facing.z, facing.x);
    const wanted = Math.atan2(order.lookAt.z - position.z, order.lookAt.x - position.x) - yaw;
    const turn = Math.max(-4.19 * FRAME, Math.min(4.19 * FRAME, Math.atan2(Math.sin(wanted), Math.cos(wanted))));
    facing.x = Math.cos(yaw + turn);
    facing.z = Math.sin(yaw + turn);
  }
}

/** Plays for some seconds, and returns the events. `each` is given every order. */
export function play(world, actors, seconds, each = () => {}) {
  const events = [];
  for (let time = 0; time < seconds; time += FRAME) {
    for (const actor of actors) world.setGuardPose(actor.id, actor.position, actor.facing);
    world.step(FRAME);
    events.push(...world.events());
    for (const actor of actors) {
      each(world.order(actor.id, actor.order));
      actor.obey();
    }
  }
  return events;
}
