import { render } from "preact";

import { checkWhileShown } from "./checking";
import { start } from "./engine";
import { openFile, openFirst, openLink } from "./levels";
import { listenToKeys } from "./stage/keys";
import { App } from "./ui/App";

async function main(): Promise<void> {
  await start();
  await openFirst();
  document.body.replaceChildren();
  render(<App />, document.body);
  listenToKeys();
  checkWhileShown();
  addEventListener("hashchange", () => void openLink());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void openFile(file);
  });
}

main().catch((error: unknown) => {
  const cause = error instanceof WebAssembly.CompileError ? "this browser lacks WebAssembly's SIMD" : String(error);
  document.getElementById("loading")?.replaceChildren(`Hunch could not start: ${cause}.`);
});
