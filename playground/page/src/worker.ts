// Checks a scene in an instance of its own, so that the page goes on drawing meanwhile.

import { call, openScene, start } from "./engine";
import type { CheckNews } from "./protocol";

const tell = (news: CheckNews) => postMessage(news);

async function check(scene: string): Promise<void> {
  await start((share) => tell({ share }));
  openScene(scene);
  const { value, data } = call("check");
  tell({ findings: value, data });
}

addEventListener("message", (event: MessageEvent<string>) => {
  check(event.data).catch((error: unknown) => tell({ error: error instanceof Error ? error.message : String(error) }));
});
