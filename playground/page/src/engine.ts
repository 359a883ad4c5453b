// Loads the WebAssembly module, and makes requests of it.

import type { Calls, Span } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  playground_input(length: number): number;
  playground_call(length: number): number;
  hunch_wasm_allocate(size: number): number;
  hunch_wasm_report_panics(message: number): void;
}

/** The bytes that the library may write for a panic. */
const MESSAGE_SIZE = 256;

export class Reply<Value> {
  constructor(
    readonly value: Value,
    readonly data: ArrayBuffer,
  ) {}

  floats([start, end]: Span): Float32Array {
    return new Float32Array(this.data, 4 * start, end - start);
  }
}

/** The module has trapped, and has lost all that it held. */
export class Crash extends Error {}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let module: WebAssembly.Module | undefined;
let instance: { exports: Exports; message: number } | undefined;

export async function download(path: string): Promise<ArrayBuffer> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched: ${response.status}`);
  return response.arrayBuffer();
}

/** Starts a new instance, in place of any that has crashed. `progress` is told the share of a check that is done. */
export async function start(progress: (share: number) => void = () => undefined): Promise<void> {
  // Streaming would need a content type that some static hosts do not give.
  module ??= await WebAssembly.compile(await download("playground.wasm"));
  const exports = (await WebAssembly.instantiate(module, { page: { progress } })).exports as unknown as Exports;
  const message = exports.hunch_wasm_allocate(MESSAGE_SIZE) >>> 0;
  new Uint8Array(exports.memory.buffer, message, MESSAGE_SIZE).fill(0);
  exports.hunch_wasm_report_panics(message);
  instance = { exports, message };
}

export function isRunning(): boolean {
  return instance !== undefined;
}

export function call<Name extends keyof Calls>(
  name: Name,
  fields: Calls[Name][0] = {},
  attachment: Uint8Array = new Uint8Array(),
): Reply<Calls[Name][1]> {
  if (!instance) throw new Error("Hunch is starting again");
  const { exports, message } = instance;
  const request = encoder.encode(JSON.stringify({ call: name, ...fields }));
  let output: number;
  try {
    const input = exports.playground_input(request.length + attachment.length) >>> 0;
    new Uint8Array(exports.memory.buffer).set(request, input);
    new Uint8Array(exports.memory.buffer).set(attachment, input + request.length);
    output = exports.playground_call(request.length) >>> 0;
  } catch (cause) {
    instance = undefined;
    const text = decoder
      .decode(new Uint8Array(exports.memory.buffer, message, MESSAGE_SIZE))
      .split("\0", 1)
      .join("");
    throw new Crash(text ? `Hunch met a bug: ${text}` : "Hunch ran out of memory", { cause });
  }
  const { buffer } = exports.memory;
  const lengths = new DataView(buffer, output, 8);
  const end = output + 8 + lengths.getUint32(0, true);
  const text = decoder.decode(new Uint8Array(buffer).subarray(output + 8, end));
  const reply = JSON.parse(text) as { value: Calls[Name][1] } | { error: string };
  if ("error" in reply) throw new Error(reply.error);
  return new Reply(reply.value, buffer.slice(end, end + lengths.getUint32(4, true)));
}

/** Opens the text of a scene's file. */
export function openScene(text: string): void {
  call("open", { name: "level.hunchscene" }, encoder.encode(text));
}
