// The rules of the game, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";

import { act, ask, cell, edit, openRows, openSample, page, place, play, scene, walkTo } from "./module.js";

/** Two rooms, with a doorway at (8, 2). */
const rooms = ["#################", "#.......#.......#", "#...............#", "#.......#.......#", "#################"];
const door = { at: cell(8, 2), width: 1, angle: 90 };
const hall = ["#".repeat(42), ...Array(5).fill(`#${".".repeat(40)}#`), "#".repeat(42)];

const player = (view) => view.players[0];
const prop = (view, kind) => view.props.find((it) => it.kind === kind);

test("a wall stops the player, who is steered into a doorway beside it and opens its door", () => {
  openRows(rooms, { start: cell(5, 1), doors: [door] });
  const stopped = player(play(3, { way: [1, 0] })).at;
  assert.ok(stopped.x > 7.5 && stopped.x <= 7.7 && stopped.z === 1.5, JSON.stringify(stopped));
  play(0.2, { way: [0, 1] });
  const through = play(1, { way: [1, 0] });
  assert.ok(player(through).at.x > 9);
  assert.equal(prop(through, "door").swing, 1);
  assert.equal(through.status.prompt[0], "Shut");
  act("use");
  assert.equal(prop(play(1), "door").swing, 0);
});

test("a guard hears a run behind its back, but not a crouch", () => {
  const awareness = (gait) => {
    openRows(hall, { start: cell(16, 3), guards: [{ at: cell(20, 3) }] });
    return play(1, { way: [-1, 0], gait }).guards[0].awareness;
  };
  assert.equal(awareness("crouch"), "Unaware");
  assert.notEqual(awareness("run"), "Unaware");
});

test("a bottle draws a guard to where it lands, and a wall stops it", () => {
  openRows(hall, { start: cell(2, 3), guards: [{ at: cell(22, 3) }] });
  act("throw", place(13, 1));
  const heard = play(3, { until: ({ guards }) => guards[0].says });
  assert.equal(heard.guards[0].says, "What was that?");
  assert.ok(Math.abs(prop(heard, "noise").at.x - 13.2) < 0.1);
  assert.ok(play(4).guards[0].at.x < 20);

  openRows(rooms, { start: cell(2, 1) });
  act("throw", place(12, 1));
  assert.ok(prop(play(0.6), "noise").at.x < 8);
});

test("a patrol walks past a player in a locker, and catches one in the open", () => {
  const outcome = (clicked) => {
    const route = [cell(38, 3), cell(2, 3)].map((at) => ({ at }));
    openRows(hall, { start: cell(5, 2), lockers: [cell(8, 1)], guards: [{ at: cell(38, 3), facing: 180, route }] });
    walkTo(clicked);
    const view = play(40);
    return [player(view).stance, view.status.outcome];
  };
  assert.deepEqual(outcome(place(8, 1)), ["Hidden", null]);
  assert.deepEqual(outcome(place(8, 4)), ["Standing", "caught"]);
});

test("a guard opens a door on its route, and shuts it again", () => {
  const route = [{ at: cell(6, 2), wait: 99 }];
  openRows(rooms, { start: cell(1, 1), lockers: [cell(1, 1)], doors: [door], guards: [{ at: cell(14, 2), route }] });
  act("use");
  assert.equal(prop(play(10, { until: (view) => prop(view, "door").swing === 1 }), "door").swing, 1);
  assert.equal(prop(play(6), "door").swing, 0);
});

test("a lamp that the player puts out is noticed, and lit again", () => {
  const route = [{ at: cell(12, 3), wait: 99 }];
  const settings = { world: { ambient_light: 0.6 } };
  openRows(hall, {
    start: cell(10, 3),
    lockers: [cell(1, 1)],
    lamps: [{ at: cell(10, 3), range: 5 }],
    guards: [{ at: cell(40, 3), route }],
    settings,
  });
  act("use");
  assert.equal(ask("view").status.light, 0.6);
  walkTo(place(1, 1));
  assert.ok(prop(play(40, { until: (view) => prop(view, "lamp").isLit }), "lamp").isLit);
});

test("an exit lets the player out only with every prize", () => {
  openRows(rooms, { start: cell(1, 2), exits: [cell(1, 2)], prizes: [cell(14, 1)] });
  walkTo(place(5, 2));
  assert.equal(walkTo(place(1, 2)).status.outcome, null);
  assert.equal(walkTo(place(14, 1)).status.objective, "Get to an exit");
  assert.equal(walkTo(place(1, 2)).status.outcome, "escaped");
});

test("the equal split lags behind a player who has run out of sight, and Hunch's belief keeps up", () => {
  const middleOfBelief = (motion) => {
    const settings = { guard: { run_speed: 0.1, walk_speed: 0.1 }, zone: { range: 8 }, target: { footstep_range: 0 } };
    openRows(hall, { start: cell(4, 3), guards: [{ at: cell(1, 3) }], settings });
    edit({ kind: "setting", def: "world", name: "motion", value: motion });
    play(7, { way: [1, 0], gait: "run" });
    const view = page.call("view");
    return view.floats(view.value.belief).reduce((sum, share, node) => sum + share * (node % 40), 0);
  };
  assert.ok(middleOfBelief("Flight") > middleOfBelief("EqualSplit") + 2);
});

test("the museum's stairs are climbed by the keys and by a click", () => {
  openSample("museum");
  walkTo(place(2, 17));
  assert.equal(play(6, { way: [0, -1] }).storey, 1);
  assert.equal(walkTo(place(2, 14, 1)).storey, 0);
});

test("no guard in a heist finds a player who waits at the start", () => {
  for (const name of ["townhouse", "museum"]) {
    openSample(name);
    assert.equal(play(60, { until: ({ status }) => status.phase !== "Calm" }).status.phase, "Calm");
  }
});

test("a game's recording plays bit for bit, and explains the catch", () => {
  openSample("hide-and-seek");
  assert.equal(play(30).status.outcome, "caught");
  ask("reviewGame");
  const { verdict, entries, frames } = ask("reviewStory");
  assert.match(verdict, /bit for bit/);
  assert.ok(entries.some(({ text }) => /^Guard 1 catches the target .* in corridor/.test(text)));
  assert.equal(ask("reviewView", { frame: frames - 1 }).told, entries.length);
});

test("the check finds an unseen route to each gem of the samples, and no mistake", () => {
  for (const name of ["townhouse", "museum"]) {
    openSample(name);
    const { mistakes, routes } = ask("check");
    assert.deepEqual(mistakes, []);
    assert.deepEqual(
      routes.map(({ legs }) => legs.length > 0),
      scene().prizes.map(() => true),
    );
  }
});
