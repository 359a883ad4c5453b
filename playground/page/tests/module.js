// Drives the shipped WebAssembly module from Node, through the page's own code.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const read = (path) => readFileSync(join(process.env.HUNCH_SITE, path));
globalThis.fetch = async (path) => new Response(read(path));

const contents = ["engine", "exports", "settings"].map((name) => `export * from "./${name}";`).join("");
const resolveDir = fileURLToPath(new URL("../src", import.meta.url));
const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false });
export const page = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
await page.start();

export const ask = (...request) => page.call(...request).value;
export const openFile = (name, content) => ask("open", { name }, Buffer.from(content));
export const openSample = (name) => openFile("a.hunchscene", read(`samples/${name}.hunchscene`));
export const scene = () => JSON.parse(ask("save"));

/** The middle of a cell, as a scene has it and as the page does. */
export const cell = (x, z) => [x + 0.5, 0, z + 0.5];
export const place = (x, z, storey = 0) => ({ x: x + 0.5, z: z + 0.5, storey });

export function openRows(rows, fields) {
  openFile("a.hunchscene", JSON.stringify({ format: "hunch-scene", version: 1, level: { rows }, ...fields }));
}

export const act = (kind, at) => ask("act", { action: { kind, at } });
export const edit = (change) => ask("edit", { edit: change });
export const stroke = (tool, from, to = from) => edit({ kind: "stroke", tool, from, to });

/** Plays for some seconds, or until `until` accepts a view, and gives the last view. */
export function play(seconds, { way = [0, 0], gait = "walk", until = () => false } = {}) {
  for (let tenths = 0; tenths < 10 * seconds && !until(ask("view")); tenths++) {
    ask("step", { seconds: 0.1, controls: { way, gait } });
  }
  return ask("view");
}

/** Clicks a place, and plays until the player is there. */
export function walkTo(at, gait = "walk") {
  act("click", at);
  return play(60, { gait, until: ({ players: [{ route }], status }) => route[1] - route[0] === 2 || status.outcome });
}
