// The package in browsers and workers.

import { type Hunch, instantiate } from "./library.js";

export * from "./library.js";

/** Starts a new instance of the library. By default it fetches the `hunch.wasm` that lies beside this file. */
export async function load(url: URL | string = new URL("hunch.wasm", import.meta.url)): Promise<Hunch> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} could not be fetched: ${String(response.status)}`);
  return instantiate(await response.arrayBuffer());
}
