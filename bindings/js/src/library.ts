// All that the package exports, apart from `load`, which each host has its own form of.

import { Hunch } from "./generated/calls.js";
import { Native } from "./native.js";

export { HunchError } from "./error.js";
export { Bake, Builder, Hunch, Level, World } from "./generated/calls.js";
export * from "./generated/types.js";
export type { Mesh } from "./values.js";

/** Starts a new instance of the library, from the bytes of `hunch.wasm` or from a module that they were compiled to. */
export async function instantiate(source: BufferSource | WebAssembly.Module): Promise<Hunch> {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  return new Hunch(new Native(await WebAssembly.instantiate(module)));
}
