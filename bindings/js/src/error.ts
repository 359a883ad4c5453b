import type { Status } from "./generated/types.js";

/** Why a call was refused. Unless its status is "panic", the call has changed nothing. */
export class HunchError extends Error {
  override readonly name = "HunchError";

  constructor(
    readonly status: Status,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function invalid(name: string, problem: string): HunchError {
  return new HunchError("invalidArgument", `${name}: ${problem}`);
}
