import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { test } from "node:test";

import { pinnedHash } from "./rig.js";

const { chromium } = createRequire(join(process.env.HUNCH_CHECKOUT, "bindings/js/"))("playwright-core");

// This server gives no type for WebAssembly, as some static hosts do not.
const types = { ".js": "text/javascript", ".html": "text/html" };

test("a page and a worker give the pinned hash, with no bundler", async (context) => {
  const server = createServer((request, response) => {
    readFile(join(".", new URL(request.url, "http://localhost").pathname)).then(
      (bytes) => response.writeHead(200, { "content-type": types[extname(request.url)] ?? "" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/page.html`);
  const results = await page.evaluate(() => globalThis.results);
  assert.deepEqual(results.slice(0, 2), [pinnedHash(), pinnedHash()]);
  assert.match(results[2], /missing\.wasm could not be fetched: 404/);
});
