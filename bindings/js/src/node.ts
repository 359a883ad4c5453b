// The package in Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { type Hunch, instantiate } from "./library.js";

export * from "./library.js";

/** Starts a new instance of the library. By default it reads the `hunch.wasm` that lies beside this file. */
export async function load(path: URL | string = new URL("hunch.wasm", import.meta.url)): Promise<Hunch> {
  return instantiate(await readFile(path));
}
