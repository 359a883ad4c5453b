// Turns failures into messages, and brings the module back after a crash.

import { Crash, openScene, start } from "./engine";
import { busyWith, gameNumber, isPaused, notice, review } from "./state";

/** The open level's file, from which a new instance takes up where a crashed one stopped. */
let backup = "";

export function keepBackup(text: string): void {
  backup = text;
}

export async function report(failure: string, error: unknown): Promise<void> {
  const cause = error instanceof Error ? error.message : String(error);
  notice.value = `${failure}: ${cause.replace(/\.$/, "")}.`;
  if (error instanceof Crash) {
    review.value = undefined;
    isPaused.value = true;
    await start();
    if (backup) openScene(backup);
    gameNumber.value++;
  }
}

/** `failure` begins the message, if `work` throws. */
export function attempt(failure: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    void report(failure, error);
  }
}

/** The same for work that may be slow, which shows `doing` meanwhile. It gives whether it succeeded. */
export async function attemptSlowly(
  doing: string,
  failure: string,
  work: () => Promise<void> | void,
): Promise<boolean> {
  busyWith.value = doing;
  try {
    // The work blocks the page, so the browser first gets time to draw the message.
    await new Promise((resolve) => setTimeout(resolve, 30));
    await work();
    return true;
  } catch (error) {
    await report(failure, error);
    return false;
  } finally {
    busyWith.value = undefined;
  }
}
