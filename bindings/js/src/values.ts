// Checks JavaScript's values, and copies those that are not structs to and from WebAssembly's memory.
// A `write` function returns the address that it wrote to.

import { HunchError, invalid } from "./error.js";
import { decoder, type Native } from "./native.js";

/** Polygons of either winding. */
export interface Mesh {
  /** The x, y and z of each corner in turn. The same position may appear more than once. */
  vertices: ArrayLike<number>;
  /** Each polygon's corners in turn, as indices into the vertices. */
  indices: ArrayLike<number>;
  /** The number of corners of each polygon. Leave it out if they are all triangles. */
  polygonSizes?: ArrayLike<number>;
}

type Reader<T> = (native: Native, at: number, into?: T) => T;
type Writer<T> = (native: Native, at: number, value: T) => number;

const encoder = new TextEncoder();

/** Refuses a number that is not a `uint32_t`, which WebAssembly would silently wrap or round. */
export function whole(name: string, value: number): number {
  if (value !== value >>> 0) throw invalid(name, `must be a whole number from 0 to 4294967295, but is ${String(value)}`);
  return value;
}

export function id(name: string, value: unknown): bigint {
  if (typeof value !== "bigint") throw invalid(name, `must be an id, or 0n for none, but is ${String(value)}`);
  return value;
}

export function indexOf<T extends string>(name: string, choices: readonly T[], value: T): number {
  const index = choices.indexOf(value);
  if (index < 0) throw invalid(name, `must be one of "${choices.join('", "')}", but is ${JSON.stringify(value)}`);
  return index;
}

export function bitsOf<T extends string>(name: string, choices: readonly T[], values: readonly T[]): number {
  return values.reduce((bits, value) => bits | (1 << indexOf(name, choices, value)), 0);
}

export function choiceAt<T>(choices: readonly T[], index: number): T {
  const choice = choices[index];
  if (choice === undefined) throw new HunchError("wrongVersion", "hunch.wasm is newer than its JavaScript");
  return choice;
}

/** Refuses unknown keys, because a misspelt setting would silently keep its default. */
export function checkKeys(name: string, value: object, keys: ReadonlySet<string>): void {
  for (const key in value) {
    if (!keys.has(key)) throw invalid(key, `is not a part of a ${name}, which has ${[...keys].join(", ")}`);
  }
}

/** The ids that were read lately, with their two halves. Making a bigint afresh would be garbage. */
const KNOWN_IDS = 1024;
const knownHalves = new Int32Array(2 * KNOWN_IDS);
const knownIds = new Array<bigint>(KNOWN_IDS).fill(0n);

export function readId(native: Native, at: number): bigint {
  const low = native.view.getInt32(at, true);
  const high = native.view.getInt32(at + 4, true);
  const slot = (4 * low + (high >>> 28)) & (KNOWN_IDS - 1);
  if (knownHalves[2 * slot] !== low || knownHalves[2 * slot + 1] !== high) {
    knownHalves[2 * slot] = low;
    knownHalves[2 * slot + 1] = high;
    knownIds[slot] = native.view.getBigUint64(at, true);
  }
  return knownIds[slot] ?? 0n;
}

export function writeId(native: Native, at: number, value: bigint): number {
  native.view.setBigUint64(at, id("keys", value), true);
  return at;
}

export function utf8(name: string, text: unknown): Uint8Array {
  if (typeof text !== "string") throw invalid(name, `must be a string, but is ${String(text)}`);
  return encoder.encode(text);
}

export function writeBytes(native: Native, bytes: ArrayLike<number>): number {
  if (typeof bytes.length !== "number") throw invalid("bytes", "must be a Uint8Array");
  const at = native.reserve(bytes.length);
  native.bytes.set(bytes, at);
  return at;
}

export function writeCells(native: Native, cells: ArrayLike<number>, count: number): number {
  if (cells.length !== count) {
    throw invalid("cells", `must have width × height items, which is ${String(count)}, but has ${String(cells.length)}`);
  }
  const at = native.reserve(count);
  for (let index = 0; index < count; index++) {
    // Every cell but 0 is floor, so one that is not a byte must not wrap or round to 0.
    const cell = cells[index] ?? 0;
    native.bytes[at + index] = cell === (cell & 0xff) ? cell : Number(Boolean(cell));
  }
  return at;
}

export function writeWholes(native: Native, name: string, values: ArrayLike<number>): number {
  const at = native.reserve(4 * values.length);
  if (values instanceof Uint32Array) {
    new Uint32Array(native.bytes.buffer, at, values.length).set(values);
    return at;
  }
  for (let index = 0; index < values.length; index++) {
    native.view.setUint32(at + 4 * index, whole(name, values[index] ?? NaN), true);
  }
  return at;
}

export function writeMesh(native: Native, { vertices, indices, polygonSizes = [] }: Mesh): number {
  if (vertices.length % 3 !== 0) throw invalid("vertices", "must have three numbers for each corner");
  const corners = native.reserve(4 * vertices.length);
  new Float32Array(native.bytes.buffer, corners, vertices.length).set(vertices);
  const sizes = polygonSizes.length > 0 ? writeWholes(native, "polygonSizes", polygonSizes) : 0;
  const counts = [vertices.length / 3, indices.length, polygonSizes.length];
  return writeWholes(native, "mesh", [corners, writeWholes(native, "indices", indices), sizes, ...counts]);
}

export function writeList<T>(native: Native, size: number, write: Writer<T>, items: readonly T[]): number {
  const at = native.reserve(size * items.length);
  for (let index = 0; index < items.length; index++) write(native, at + index * size, items[index] as T);
  return at;
}

/** Writes an array that is part of a struct, and its count before it. The library refuses a count over `most`. */
export function writeCounted<T>(native: Native, at: number, most: number, size: number, write: Writer<T>, items: readonly T[]): void {
  native.view.setUint32(at - 4, items.length, true);
  items.slice(0, most).forEach((item, index) => write(native, at + index * size, item));
}

export function readList<T>(native: Native, at: number, count: number, size: number, read: Reader<T>, into: T[] = []): T[] {
  for (let index = 0; index < count; index++) into[index] = read(native, at + index * size, into[index]);
  into.length = count;
  return into;
}

export function listedFloats(native: Native, into?: Float32Array): Float32Array {
  const floats = new Float32Array(native.bytes.buffer, native.list, native.listLength());
  if (into?.length !== floats.length) return floats.slice();
  into.set(floats);
  return into;
}

export function listedWholes(native: Native): Uint32Array {
  return new Uint32Array(native.bytes.buffer, native.list, native.listLength()).slice();
}

function viewOfList(native: Native): Uint8Array {
  return native.bytes.subarray(native.list, native.list + native.listLength());
}

/** A view of the start of `into` if the bytes fit there, or else a new array. */
export function listedBytes(native: Native, into?: Uint8Array): Uint8Array {
  const bytes = viewOfList(native);
  if (!(into instanceof Uint8Array) || into.length < bytes.length) return bytes.slice();
  into.set(bytes);
  return into.subarray(0, bytes.length);
}

export function listedText(native: Native): string {
  return decoder.decode(viewOfList(native));
}
