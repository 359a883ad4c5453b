// Opens levels and recordings, and keeps the open level in the browser's storage.

import { attemptSlowly, keepBackup, report } from "./attempt";
import { call, download, openScene } from "./engine";
import { restart, setMode } from "./play";
import * as state from "./state";
import * as storage from "./storage";

export const samples = [
  { id: "townhouse", name: "The townhouse", about: "Keep to the shadows, steal two gems and get out." },
  {
    id: "hide-and-seek",
    name: "Hide and seek",
    about: "They have seen you, and never give up. Watch the belief spread.",
  },
  { id: "museum", name: "The museum", about: "A baked navmesh with two storeys." },
] as const;

const MAX_FILE_MEGABYTES = 128;
export const LINK_PREFIX = "#level=";
const NOT_KEPT = "This browser cannot keep your work, so save it as a file";

export function store(id: string, text: string): void {
  const name = state.level.value?.summary.name ?? "";
  storage.write({ id, name, text, savedAt: Date.now() }).catch((error: unknown) => report(NOT_KEPT, error));
}

/** Shows the level that the module has just opened. With no id it is the user's own, and is stored unless it already is. */
async function show(knownId?: string): Promise<void> {
  const text = call("save").value;
  let id = knownId ?? `own-${Date.now()}`;
  keepBackup(text);
  state.level.value = { id, plan: call("plan"), summary: call("summary").value };
  state.notice.value = undefined;
  state.hasMoved.value = false;
  restart();
  if (state.mode.value === "replay") setMode("play");
  if (!knownId) {
    id = (await storage.list().catch(() => [])).find((stored) => stored.text === text)?.id ?? id;
    state.level.value = { ...state.level.value, id };
    store(id, text);
  }
  // A browser that stores nothing is reported once there is work to lose.
  await storage.setLastOpened(id).catch(() => undefined);
}

function showReview(name: string): void {
  state.review.value = { name, plan: call("reviewPlan"), story: call("reviewStory").value };
  state.notice.value = undefined;
  state.reviewFrame.value = 0;
  state.reviewedGuard.value = undefined;
  setMode("replay");
  state.isReviewPlaying.value = true;
}

/** Opens a stored level, or a sample that has not been changed. */
export function openKnown(id: string): Promise<boolean> {
  return attemptSlowly("Opening the level…", "The level could not be opened", async () => {
    const stored = await storage.read(id).catch(() => undefined);
    openScene(stored?.text ?? new TextDecoder().decode(await download(`samples/${id}.hunchscene`)));
    await show(id);
  });
}

export function openFile(file: File): Promise<boolean> {
  return attemptSlowly(`Opening ${file.name}…`, `${file.name} could not be opened`, async () => {
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
      throw new Error(`it has more than the limit of ${MAX_FILE_MEGABYTES} MB`);
    const kind = call("open", { name: file.name }, new Uint8Array(await file.arrayBuffer())).value;
    if (kind === "level") await show();
    else showReview(file.name);
  });
}

export function openNew(): Promise<boolean> {
  return attemptSlowly("Making a level…", "A level could not be made", async () => {
    call("new");
    setMode("edit");
    await show();
  });
}

/** Opens the level in the page's address, if there is one. */
export async function openLink(): Promise<void> {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  const link = location.hash.slice(LINK_PREFIX.length);
  // Left in the address, the link would open again at each reload, in place of the user's changes to it.
  history.replaceState(null, "", location.pathname + location.search);
  await attemptSlowly("Opening the link…", "The link could not be opened", async () => {
    call("openLink", { link });
    await show();
  });
}

/** Opens the linked level, or else the one that was last open, or else the first sample. */
export async function openFirst(): Promise<void> {
  await openLink();
  const last = await storage.lastOpened().catch(() => undefined);
  for (const id of [last, samples[0].id]) {
    const failure = state.notice.value;
    if (!state.level.value && id) await openKnown(id);
    state.notice.value ??= failure;
  }
}

/** Deletes one of the user's levels, or the changes to a sample. */
export async function forget(id: string): Promise<void> {
  await storage.remove(id);
  if (state.level.value?.id === id) await openKnown(samples.some((sample) => sample.id === id) ? id : samples[0].id);
}

export function reviewGame(): Promise<boolean> {
  return attemptSlowly("Playing your game again…", "Your game could not be replayed", () => {
    call("reviewGame");
    showReview("Your game");
  });
}
