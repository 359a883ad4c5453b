// Serves the site from a folder of a plain static host, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

// Like some hosts, this one gives no type for WebAssembly.
const types = { ".js": "text/javascript", ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

export const phone = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export async function launch() {
  const server = createServer((request, response) => {
    const file = new URL(request.url, "http://localhost").pathname.replace(/^\/games\//, "") || "index.html";
    readFile(join(process.env.HUNCH_SITE, file)).then(
      (bytes) => response.writeHead(200, { "content-type": types[extname(file)] ?? "" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/games/`;
  const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });

  /** Opens the page as a new visitor. The test fails if the page throws, logs an error or fetches from elsewhere. */
  async function visit(test, { url = address, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(address) || faults.push(request.url()),
    );
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    await page.getByRole("button", { name: "Crouch" }).waitFor();
    return page;
  }

  return { address, visit, close: () => browser.close().then(() => server.close()) };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const seen = (page, text) => page.getByText(text).first().waitFor();

/** Opens a file, and waits until the page has dealt with it. */
export async function open(page, name, content) {
  const input = page.locator(".files input[type=file]");
  await input.setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  await page.waitForFunction(() => document.querySelector(".files input").value === "");
}

/** The file that a button saves. */
export async function saved(page, button = "Save") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}

export const savedScene = async (page) => JSON.parse(await saved(page));
