// The bases of the generated classes.

import { invalid } from "./error.js";
import type { Native } from "./native.js";

export abstract class Caller {
  /** @internal */
  constructor(protected readonly native: Native) {}

  /** Whether a bug in Hunch or a lack of memory has stopped its instance. Load another to go on. */
  get isDead(): boolean {
    return this.native.death !== undefined;
  }

  /** @internal */
  protected begin(): Native {
    this.native.begin();
    return this.native;
  }
}

const forgotten = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** This is apart from `Handle`, because a closure made there would keep the handle alive. */
function freer(native: Native, address: number, destroy: (address: number) => void): () => void {
  return () => {
    if (!native.death) destroy(address);
  };
}

/** Something that lives in WebAssembly's memory. */
export abstract class Handle extends Caller {
  private free: (() => void) | undefined;

  /** @internal */
  constructor(
    native: Native,
    protected readonly address: number,
    destroy: (address: number) => void,
  ) {
    super(native);
    this.free = freer(native, address, destroy);
    forgotten.register(this, this.free, this);
  }

  /** Frees its memory now, and not when it is collected. A world keeps its level alive by itself. */
  destroy(): void {
    forgotten.unregister(this);
    this.free?.();
    this.free = undefined;
  }

  /** @internal */
  addressIn(name: string, native: Native): number {
    if (native !== this.native) throw invalid(name, "belongs to another instance of Hunch");
    if (!this.free) throw invalid(name, "has been destroyed");
    return this.address;
  }

  /** @internal */
  protected override begin(): Native {
    if (!this.free) throw invalid(this.constructor.name.toLowerCase(), "has been destroyed");
    return super.begin();
  }
}
