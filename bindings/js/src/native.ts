// One WebAssembly instance, and the memory through which arguments and results pass.

import { HunchError, invalid } from "./error.js";
import type { Exports } from "./generated/exports.js";
import { MESSAGE_SIZE, presets, statuses } from "./generated/types.js";
import type { Handle } from "./handles.js";

interface Calls extends Exports {
  readonly memory: WebAssembly.Memory;
  readonly hunch_wasm_allocate: (size: number) => number;
  readonly hunch_wasm_free: (block: number, size: number) => void;
  readonly hunch_wasm_report_panics: (message: number) => void;
}

/** A call's arguments share a block of this many bytes, unless they need more. Lists start with as many. */
const USUAL_SIZE = 1 << 16;
/** No block can be larger, since addresses have 32 bits and sizes are signed. */
const MAX_SIZE = 2 ** 31 - 8;
const BUFFER_TOO_SMALL = statuses.indexOf("bufferTooSmall");
const NORMAL = presets.indexOf("normal");

export const decoder = new TextDecoder();

export class Native {
  readonly calls: Calls;
  /** These two are replaced whenever the memory grows. */
  view: DataView;
  bytes: Uint8Array;
  /** The addresses to which calls write an error, a list and that list's length. */
  readonly error: number;
  readonly count: number;
  list: number;
  /** Set once the instance has trapped. Its memory may then be half changed, so every call is refused. */
  death: HunchError | undefined;

  private listSize = USUAL_SIZE;
  private readonly panicMessage: number;
  private readonly arguments: number;
  private used = 0;
  private readonly largeArguments: { block: number; size: number }[] = [];

  constructor(instance: WebAssembly.Instance) {
    this.calls = instance.exports as unknown as Calls;
    this.bytes = new Uint8Array(this.calls.memory.buffer);
    this.view = new DataView(this.calls.memory.buffer);
    this.error = this.allocate(4 + MESSAGE_SIZE);
    this.count = this.allocate(4);
    this.list = this.allocate(USUAL_SIZE);
    this.arguments = this.allocate(USUAL_SIZE);
    this.panicMessage = this.allocate(MESSAGE_SIZE);
    this.calls.hunch_wasm_report_panics(this.panicMessage);
    this.followGrowth();
  }

  /** Call before each call. It frees the last one's arguments. */
  begin(): void {
    if (this.death) throw this.death;
    this.used = 0;
    for (let large = this.largeArguments.pop(); large; large = this.largeArguments.pop()) {
      this.calls.hunch_wasm_free(large.block, large.size);
    }
  }

  /** The address of `size` zeros, which last until the next call begins. */
  reserve(size: number): number {
    if (this.used + size > USUAL_SIZE) {
      const block = this.allocate(size);
      this.largeArguments.push({ block, size });
      return block;
    }
    const at = this.arguments + this.used;
    for (const end = this.used + size; this.used < end; this.used += 8) {
      this.view.setFloat64(this.arguments + this.used, 0);
    }
    return at;
  }

  /** `reserve` for a def, which `initialise` fills with its defaults. */
  defaults(initialise: (at: number, size: number, ...rest: number[]) => number, size: number, hasPreset: boolean): number {
    const at = this.reserve(size);
    initialise(at, size, hasPreset ? NORMAL : 0, 0);
    return at;
  }

  addressOf<T extends Handle>(name: string, handle: T, kind: abstract new (...parts: never[]) => T): number {
    if (!(handle instanceof kind)) throw invalid(name, `must be a ${kind.name}`);
    return handle.addressIn(name, this);
  }

  listRoom(itemSize: number): number {
    return Math.floor(this.listSize / itemSize);
  }

  /** The room to offer for rays. The library clears all that it is offered, and the list may have grown to hold a save. */
  usualRoom(itemSize: number): number {
    return Math.floor(USUAL_SIZE / itemSize);
  }

  listLength(): number {
    return this.view.getUint32(this.count, true);
  }

  /** Makes room for a list that did not fit, and says whether the call should be made again. */
  growsList(status: number, itemSize: number): boolean {
    if (status !== BUFFER_TOO_SMALL) return false;
    this.followGrowth();
    const size = Math.ceil(1.25 * this.listLength()) * itemSize;
    const list = this.allocate(size);
    this.calls.hunch_wasm_free(this.list, this.listSize);
    [this.list, this.listSize] = [list, size];
    return true;
  }

  /** Call after each call that returns. */
  check(status: number): void {
    this.followGrowth();
    const error = status === 0 ? undefined : this.errorAt(this.error);
    if (error) throw error;
  }

  errorAt(at: number): HunchError | undefined {
    const status = statuses[this.view.getUint32(at, true)] ?? "panic";
    if (status === "ok") return undefined;
    // A message begins with the name of the argument at fault, as C spells it.
    const message = this.textAt(at + 4).replace(/^[\w.[\]]+:/, (name) =>
      name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()),
    );
    return new HunchError(status, message);
  }

  /** What to throw for a call that threw. */
  failure(cause: unknown): unknown {
    // Anything but a trap or a full stack is thrown before the library runs.
    if (cause instanceof HunchError || cause instanceof TypeError) return cause;
    this.followGrowth();
    const reason = this.textAt(this.panicMessage) || `${String(cause)}, which may mean that memory ran out`;
    this.death = new HunchError("panic", `Hunch has stopped, and must be loaded again: ${reason}`, { cause });
    return this.death;
  }

  private textAt(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  private allocate(size: number): number {
    const block = size > MAX_SIZE ? 0 : this.calls.hunch_wasm_allocate(size) >>> 0;
    this.followGrowth();
    if (block === 0) throw new HunchError("outOfMemory", `there is no room for ${String(size)} bytes`);
    this.bytes.fill(0, block, block + size);
    return block;
  }

  /** Growing the memory empties every view of it. */
  private followGrowth(): void {
    if (this.bytes.length === 0) {
      this.bytes = new Uint8Array(this.calls.memory.buffer);
      this.view = new DataView(this.calls.memory.buffer);
    }
  }
}
