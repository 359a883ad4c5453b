// Gives the user the open level as a link or a file, and its game's recording as a file.

import { attempt } from "./attempt";
import { call } from "./engine";
import { LINK_PREFIX } from "./levels";
import * as state from "./state";

export function share(): void {
  attempt("No link could be made", () => {
    state.dialog.value = { kind: "share", link: new URL(LINK_PREFIX + call("link").value, location.href).href };
  });
}

function offer(content: BlobPart, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = `${state.level.value?.summary.name.trim() || "level"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const saveLevel = () => attempt("The level could not be saved", () => offer(call("save").value, "hunchscene"));
export const saveRecording = () =>
  attempt("The recording could not be saved", () => offer(call("recording").data, "hunchrecording"));
