// The page in Chromium, used as a visitor would use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { launch, open, phone, press, saved, savedScene, seen } from "./rig.js";

const { address, visit, close } = await launch();
after(close);

const rows = ["#".repeat(13), ...Array(5).fill(`#${".".repeat(11)}#`), "#".repeat(13)];
const cell = (x, z) => [x + 0.5, 0, z + 0.5];

/** Opens a small room, and waits until it is drawn, because the cursor and clicks go by what is on the stage. */
async function openScene(page, fields) {
  await open(
    page,
    "room.hunchscene",
    JSON.stringify({ format: "hunch-scene", version: 1, level: { rows }, start: cell(2, 3), ...fields }),
  );
  await picture(page);
}

/** The pixel of the cell (6, 3), which is in the middle of the clear part of the stage. */
async function middle(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return [x + width / 2, y + height / 2 - 8];
}

/** What the stage shows in its next frame. */
function picture(page) {
  return page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return document.querySelector("canvas").toDataURL();
  });
}

async function tabTo(page, name) {
  const target = page.getByRole("button", { name, exact: true });
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((button) => button === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${name}`);
}

test("a visitor shouts, sees the belief and hears the guards, and pauses and steps", async (context) => {
  const page = await visit(context);
  await page.keyboard.press("f");
  await seen(page, "I heard a shout!");
  await page.locator(".odds progress").first().waitFor();
  await press(page, "Pause");
  const pictures = [await picture(page)];
  assert.ok((await picture(page)) === pictures[0], "a paused game stands still");
  for (const button of ["Step", "Numbers", "Hidden"]) {
    await press(page, button);
    pictures.push(await picture(page));
  }
  assert.equal(new Set(pictures).size, 4);
  await press(page, "Equal split");
  assert.equal((await savedScene(page)).settings.world.motion, "EqualSplit");
});

test("a level is built and won with the keyboard alone", async (context) => {
  const page = await visit(context);
  await openScene(page, {});
  await tabTo(page, "Edit");
  for (const key of "Enter w ArrowRight ArrowUp Space ArrowUp Space ArrowDown ArrowDown ArrowRight p Enter Shift+ArrowRight x Enter".split(
    " ",
  )) {
    await page.keyboard.press(key);
  }
  const { level, prizes, exits } = await savedScene(page);
  assert.deepEqual([level.rows[1][3], level.rows[2][3], prizes, exits], ["#", "#", [cell(4, 3)], [cell(9, 3)]]);
  await tabTo(page, "Play");
  await page.keyboard.press("Enter");
  await page.keyboard.down("d");
  await seen(page, "Nobody saw a thing");
  await page.keyboard.up("d");
  await page.keyboard.press("Enter");
  await seen(page, "Steal the gem");
});

test("on a phone every mode fits, and a tap walks the player into a locker", async (context) => {
  const page = await visit(context, phone);
  for (const mode of ["Edit", "Tune", "Check", "Replay", "Play"]) {
    await page.locator("nav").getByRole("button", { name: mode, exact: true }).tap();
    const overflow = await page.evaluate(() =>
      [document.documentElement, document.querySelector("aside")].map((it) => it.scrollWidth - it.clientWidth),
    );
    assert.deepEqual(overflow, [0, 0], mode);
  }
  await openScene(page, { lockers: [cell(6, 3)] });
  await page.touchscreen.tap(...(await middle(page)));
  await page.getByRole("button", { name: "Leave" }).tap();
  await page.getByRole("button", { name: "Hide", exact: true }).waitFor();
});

test("work that is drawn with the mouse outlasts bad files, a bad link, a reload and another level", async (context) => {
  const page = await visit(context);
  await openScene(page, {});
  await press(page, "Edit");
  await press(page, "Guard");
  const [x, y] = await middle(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 80);
  await page.mouse.up();
  await page.keyboard.press("Control+z");
  assert.deepEqual((await savedScene(page)).guards, []);
  await press(page, "Redo");
  const work = await savedScene(page);
  assert.deepEqual(work.guards, [{ at: cell(6, 3), facing: 90 }]);

  await open(page, "bad.txt", "###\n#.\n");
  await seen(page, "bad.txt could not be opened: line 2: this row has 2 cells");
  await page.goto("about:blank");
  await page.goto(`${address}#level=nonsense`);
  await seen(page, "The link could not be opened: it was cut short");
  assert.deepEqual(await savedScene(page), work);
  await open(page, "other.txt", rows.join("\n"));
  await page.reload();
  await press(page, "other");
  await page.getByRole("button", { name: /^room Yours/ }).click();
  await page.getByRole("button", { name: "room", exact: true }).waitFor();
  assert.deepEqual(await savedScene(page), work);
});

test("a link gives another visitor the same level, whose names stay text", async (context) => {
  const [page, name] = [await visit(context), "<img src=x><b>bold</b>"];
  await openScene(page, {
    name,
    rooms: [{ at: cell(2, 2), name }],
    guards: [{ at: cell(10, 3) }],
    settings: { guard: { reach: 0 } },
  });
  await press(page, "Share");
  const other = await visit(context, { url: await page.getByLabel("Link", { exact: true }).inputValue() });
  await page.keyboard.press("Escape");
  assert.deepEqual(await savedScene(other), await savedScene(page));
  await other.keyboard.press("f");
  await other.locator(".odds").getByText(name).waitFor();
  await press(other, name);
  await other.locator("dialog b").getByText(name).waitFor();
  assert.equal(await other.locator("img[src=x]").count(), 0);
});

test("a preset and a slider, with the setting's own help, are copied for an engine", async (context) => {
  const page = await visit(context, { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Tune");
  await seen(page, "At 0 guards go to the last known position");
  await press(page, "Hard");
  await page.getByRole("slider", { name: "Cunning" }).press("ArrowLeft");
  await press(page, "Copy for an engine");
  await press(page, "Copy");
  await seen(page, "Copied");
  const text = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(text, /squad_profile\.cunning = 0\.99\n.*guard_profile\.search_time = 16\.0/s);
});

test("the museum shows one storey at a time", async (context) => {
  const page = await visit(context);
  await press(page, "The townhouse");
  await page.getByRole("button", { name: /^The museum/ }).click();
  await seen(page, "Storey 1 of 2");
  await press(page, "Pause");
  const lower = await picture(page);
  await press(page, "Storey above");
  await seen(page, "Storey 2 of 2");
  assert.ok((await picture(page)) !== lower);
});

test("a dropped recording is scrubbed, and a click on a guard tells why it acted", async (context) => {
  const page = await visit(context);
  await openScene(page, { guards: [{ at: cell(11, 1) }, { at: cell(6, 3), facing: 180 }] });
  await seen(page, "Caught!");
  await press(page, "Replay");
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], "game.hunchrecording"));
        return transfer;
      },
      [...bytes],
    );
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
  };
  await drop(await saved(page, "Save its recording"));
  await seen(page, "bit for bit");
  await page.getByRole("slider", { name: "Time" }).press("End");
  await page.getByRole("slider", { name: "Time" }).press("Home");
  await page.locator(".timeline").getByText("0.0 s").waitFor();
  await page.mouse.click(...(await middle(page)));
  await page
    .locator(".story")
    .getByText(/^Guard 1/)
    .first()
    .waitFor({ state: "detached" });
  await seen(page, /Guard 2 spots the target .* off its facing/);

  await drop(readFileSync(new URL("../../../tests/fixtures/format-1.hunchrecording", import.meta.url)));
  await page
    .locator(".story")
    .getByText(/^Guard 1/)
    .first()
    .waitFor();
});

test("if the module traps, the page says so, and goes on with the user's level", async (context) => {
  const page = await visit(context);
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module, imports) => {
      const { exports } = await instantiate(module, imports);
      const trapOnce = (length) => {
        if (!globalThis.shouldTrap) return exports.playground_call(length);
        globalThis.shouldTrap = false;
        throw new WebAssembly.RuntimeError("unreachable");
      };
      return { exports: { ...exports, playground_call: trapOnce } };
    };
  });
  await page.reload();
  await press(page, "Equal split");
  const work = await savedScene(page);
  await page.evaluate(() => (globalThis.shouldTrap = true));
  await seen(page, "The game has stopped");
  await press(page, "Resume");
  assert.deepEqual(await savedScene(page), work);
});

test("a browser that refuses to store a change says so, and asks before leaving", async (context) => {
  const page = await visit(context);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await press(page, "Equal split");
  await seen(page, "This browser cannot keep your work, so save it as a file: The disk is full.");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).accept();
});

test("a check draws its findings without stopping the page, and follows each change of level", async (context) => {
  const page = await visit(context);
  const name = "<img src=x>";
  await openScene(page, { prizes: [cell(10, 3)], rooms: [{ at: cell(6, 3), name }] });
  await press(page, "Check");
  await seen(page, "The safest route takes 4 s, with no waiting.");
  await seen(page, "No mistakes");
  const pictures = [await picture(page)];
  await openScene(page, { guards: [{ at: cell(6, 3), facing: 180 }], rooms: [{ at: cell(6, 3), name }] });
  await seen(page, "Checking the level");
  await picture(page);
  await seen(page, "The start is in plain view");
  pictures.push(await picture(page));
  await press(page, "Escapes");
  assert.equal(new Set([...pictures, await picture(page)]).size, 3);
  await openScene(page, { start: cell(60, 3) });
  await seen(page, "The level could not be checked: the start, at [60.5, 0.0, 3.5], is off the floor.");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
