// Edits, files, links and exported settings, in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { ask, cell, edit, openFile, openRows, openSample, page, place, play, scene, stroke } from "./module.js";

const room = ["#########", ...Array(5).fill("#.......#"), "#########"];
const fromCheckout = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const fixture = (name) => fromCheckout(`tests/fixtures/${name}`);

test("each tool adds to the scene, and undo and redo retrace every step", () => {
  openRows(room, { start: cell(1, 1) });
  const history = [scene()];
  for (const [tool, from, to] of [
    ["wall", place(4, 1), place(4, 5)],
    ["door", place(4, 3)],
    ["guard", place(6, 1), place(6, 3)],
    ["route", place(6, 5), place(4, 5)],
    ["lamp", place(2, 3)],
    ["locker", place(1, 5)],
    ["select", place(1, 5), place(2, 5)],
  ]) {
    stroke(tool, from, to);
    history.push(scene());
  }
  const { level, doors, guards, lamps, lockers } = scene();
  assert.deepEqual(level.rows.slice(2, 4), ["#...#...#", "#.......#"]);
  assert.deepEqual(doors, [{ at: cell(4, 3), width: 1, angle: 90 }]);
  const route = [
    { at: cell(6, 1), wait: 1 },
    { at: cell(6, 5), wait: 3, facing: 180 },
  ];
  assert.deepEqual(guards, [{ at: cell(6, 1), facing: 90, route }]);
  assert.deepEqual([lamps, lockers], [[{ at: cell(2, 3), range: 6 }], [cell(2, 5)]]);
  for (const earlier of history.toReversed().slice(1)) assert.deepEqual(ask("undo") && scene(), earlier);
  assert.equal(ask("undo"), false);
  for (const later of history.slice(1)) assert.deepEqual(ask("redo") && scene(), later);
});

test("a wall removes what it covers, and moves the start aside", () => {
  openRows(room, {
    start: cell(1, 1),
    lockers: [cell(1, 2), cell(5, 5)],
    guards: [{ at: cell(1, 3), route: [{ at: cell(5, 1) }] }],
  });
  stroke("wall", place(1, 1), place(1, 5));
  const { start, lockers, guards } = scene();
  assert.deepEqual([start, lockers, guards], [cell(2, 1), [cell(5, 5)], []]);
});

test("an edit that cannot be made says why, and changes nothing", () => {
  openRows(room, { start: cell(1, 1) });
  const before = scene();
  assert.throws(() => stroke("guard", place(0, 0)), /no floor there/);
  assert.throws(() => stroke("route", place(2, 2)), /place a guard first/);
  assert.throws(() => stroke("door", place(4, 3)), /gap of up to 4/);
  assert.throws(() => edit({ kind: "resize", width: 1, height: 1 }), /needs some floor/);
  assert.throws(() => edit({ kind: "resize", width: 9999, height: 9999 }), /from 1 to 1048576 cells/);
  assert.throws(
    () => edit({ kind: "setting", def: "squad", name: "cunning", value: 2 }),
    /cunning: must be from 0 to 1/,
  );
  assert.deepEqual([scene(), ask("summary").canUndo], [before, false]);
});

test("a baked level takes things on each storey, but its walls are fixed", () => {
  openSample("museum");
  stroke("locker", place(20, 8, 1));
  stroke("locker", place(20, 8, 0));
  assert.deepEqual(
    scene()
      .lockers.slice(-2)
      .map(([, height]) => Math.round(height)),
    [3, 0],
  );
  stroke("door", place(9, 10, 1));
  assert.ok(Math.abs(scene().doors.at(-1).width - 2.5) < 0.5);
  assert.throws(() => stroke("wall", place(20, 8)), /walls are fixed/);
});

test("tuning leaves the game running, and a slider's moves are undone as one", () => {
  openSample("townhouse");
  const { seconds } = play(1);
  for (const value of [0.6, 0.5, 0.4]) edit({ kind: "setting", def: "squad", name: "cunning", value });
  assert.equal(ask("view").seconds, seconds);
  edit({ kind: "preset", preset: "hard" });
  const cunning = () => ask("summary").values.squad.cunning;
  assert.deepEqual([cunning(), ask("undo") && cunning(), ask("undo") && cunning()], [1, 0.4, 0.7]);
});

test("the world takes both ends of every slider", () => {
  openRows(room, { start: cell(1, 1), guards: [{ at: cell(6, 4), roams: true }] });
  for (const setting of page.tunable) {
    const [{ def, name }, stops] = [setting, page.notches(setting)];
    for (const stop of [stops[0], stops.at(-1)]) {
      edit({ kind: "setting", def, name, value: page.toLibrary(setting, stop) });
      assert.equal(page.shown(setting, ask("summary").values), stop, name);
      play(0.2);
    }
    edit({ kind: "setting", def, name });
  }
});

test("the settings that are copied for JavaScript make the same defs in the package", async () => {
  openRows(room, {
    start: cell(1, 1),
    preset: "hard",
    settings: { world: { motion: "EqualSplit" }, zone: { range: 9 }, squad: { max_searchers: 2 } },
  });
  const { load } = await import(pathToFileURL(join(process.env.HUNCH_PROJECT, "node_modules/hunch-ai/dist/node.js")));
  const [hunch, summary] = [await load(), ask("summary")];
  const code = page.exportSettings(summary, "JavaScript");
  const [world, squad, guard] = new Function("hunch", `${code}; return [worldDef, squadDef, guardDef];`)(hunch);
  assert.deepEqual(squad, { ...hunch.squadDef("hard"), maxSearchers: 2 });
  assert.deepEqual([guard.searchTime, guard.zones[1].range], [16, 9]);
  hunch.createWorld(hunch.levelFromGrid(Uint8Array.of(1), 1, 1), world);
  assert.match(page.exportSettings(summary, "Unreal"), /Zones > Index \[1\] > Range: 900/);
});

test("the code that is copied for each language uses only names that its wrapper declares", () => {
  openRows(room, { start: cell(1, 1), settings: { world: { motion: "EqualSplit" } } });
  const summary = ask("summary");
  for (const { def, name } of page.tunable) summary.values[def][name] += 1;
  const rustFiles = ["world", "squad", "guard", "zone", "target"].map((def) => `src/settings/${def}.rs`);
  for (const [language, files] of [
    ["Godot", ["docs/godot-reference.md"]],
    ["C++", ["include/hunch.h", "include/hunch.hpp"]],
    ["C#", ["unity/Core/Generated/Types.g.cs", "unity/Core/Generated/Defs.g.cs", "unity/Core/Defs.cs"]],
    ["Rust", rustFiles],
  ]) {
    const [code, wrapper] = [page.exportSettings(summary, language), files.map(fromCheckout).join("")];
    // These are the names that follow a dot or `::`, and those that begin a value.
    for (const [name] of code.matchAll(/(?<=\.|::)[A-Za-z]\w*|(?<== )[A-Z]\w*/g)) {
      assert.ok(new RegExp(`\\b${name}\\b`).test(wrapper), `${language} has no ${name}`);
    }
    // A name that begins a value in C# must be a type's, and not only a field's.
    for (const [type] of language === "C#" ? code.matchAll(/(?<== )[A-Z]\w*/g) : []) {
      assert.ok(new RegExp(`(enum|struct) ${type}\\b`).test(wrapper), `C# has no type ${type}`);
    }
  }
});

test("maps as people save them, and baked levels of each version, open ready to play", () => {
  const movingAi = `\ufefftype octile\r\nheight 7\r\nwidth 9\r\nmap\r\n${room.join("\r\n").replaceAll("#", "@")}\r\n\r\n`;
  for (const [name, content] of [
    ["a.txt", room.join("\n")],
    ["a.map", movingAi],
    ...[1, 2].map((version) => ["a.hunchlevel", fixture(`format-${version}.hunchlevel`)]),
  ]) {
    openFile(name, content);
    assert.deepEqual([scene().name, play(1).guards.length, scene().prizes.length], ["a", 3, 1]);
    assert.ok(ask("plan").floors[0][1] > 0);
  }
});

test("a bad file or link is refused with the cause, and the open level stays", () => {
  openSample("townhouse");
  const [before, link] = [scene(), ask("link")];
  for (const [name, content, cause] of [
    ["a.txt", "###\n#x#\n", /line 2, column 2/],
    ["a.txt", Buffer.from("#\u00e9#", "latin1"), /not UTF-8/],
    ["a.hunchscene", ask("save").slice(0, 500), /not a whole scene/],
    ["a.hunchlevel", fixture("format-2.hunchlevel").subarray(0, 900), /damaged/],
    ["a.hunchrecording", fixture("format-1.hunchrecording").subarray(0, 900), /damaged/],
    ["a.hunchsave", fixture("format-1.hunchsave"), /saved world/],
    ["a.obj", "v 0 0 0", /hunch bake/],
  ]) {
    assert.throws(() => openFile(name, content), cause);
  }
  assert.throws(() => ask("openLink", { link: link.slice(0, -8) }), /cut short/);
  assert.throws(
    () => ask("openLink", { link: deflateSync(Buffer.alloc(200e6, " ")).toString("base64url") }),
    /limit of 32 MB/,
  );
  assert.deepEqual(scene(), before);
});
