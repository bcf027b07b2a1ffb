// The page draws no frames while it is idle and few on a slow machine, and may lose its canvas.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { PHONE, Site } from "./site.js";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Visitor } from "./site.js" */

const site = new Site();
before(() => site.start());
after(() => site.stop());

const STEP_BUTTON = { x: 155, y: 515 };
const PHONES_STEP_BUTTON = { x: 155, y: 819 };
const MIDDLE_OF_DRAWING = { x: 600, y: 260 };

/** Counts the page's draw calls, and lets a test put a delay before every frame. */
const INSTRUMENTS = `
  window.drawCalls = 0;
  window.frameDelay = 0;
  const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
    window.drawCalls += 1;
    draw.apply(this, values);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => (window.frameDelay > 0 ? setTimeout(callback, window.frameDelay, time) : callback(time)));
`;

/**
 * A test whose visitor has Pac-Man paused at tick 40.
 * @param {string} name
 * @param {BrowserContextOptions} options
 * @param {(visitor: Visitor) => Promise<void>} visit
 */
function paused(name, options, visit) {
  test(name, async () => {
    const visitor = await site.visitor(options);
    try {
      await visitor.page.addInitScript(INSTRUMENTS);
      await visitor.open("#game=pacman&tick=40");
      await visitor.sees(/Tick 40\b/);
      await visit(visitor);
    } finally {
      await visitor.leave();
    }
  });
}

/**
 * Waits until nothing has been drawn for `seconds`.
 * @param {Visitor} visitor
 * @param {number} seconds
 */
async function rests(visitor, seconds) {
  for (let attempt = 0; attempt < 60; attempt += 1) {
    const before = await visitor.page.evaluate("drawCalls");
    await visitor.page.waitForTimeout(seconds * 1000);
    await visitor.frames(2);
    if (before !== 0 && (await visitor.page.evaluate("drawCalls")) === before) {
      return;
    }
  }
  assert.fail("the paused page never stopped drawing");
}

/**
 * The picture after a resize is right if further frames do not change it.
 * @param {Visitor} visitor
 * @param {{ width: number, height: number }} size
 */
async function assertRedrawnAt(visitor, size) {
  await rests(visitor, 0.5);
  await visitor.page.setViewportSize(size);
  await rests(visitor, 0.5);
  const picture = await visitor.page.screenshot();
  await visitor.press("Shift");
  await rests(visitor, 0.5);
  assert(picture.equals(await visitor.page.screenshot()), "the picture was out of date");
}

/**
 * Presses, lets two frames pass, and releases.
 * @param {Visitor} visitor
 * @param {() => Promise<unknown>} press
 * @param {() => Promise<unknown>} release
 */
async function hold(visitor, press, release) {
  await press();
  await visitor.frames(2);
  await release();
  await rests(visitor, 0.5);
}

paused("after three still seconds a held tap counts, and a rotation is redrawn", PHONE, async (visitor) => {
  const browser = await visitor.page.context().newCDPSession(visitor.page);
  await rests(visitor, 3);
  await hold(
    visitor,
    () => browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [PHONES_STEP_BUTTON] }),
    () => browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
  );
  assert.match(await visitor.description(), /Tick 41\b/);
  await assertRedrawnAt(visitor, { width: 844, height: 390 });
});

paused("a held click counts after a rest or over slow frames, and a resize is redrawn", {}, async (visitor) => {
  const { mouse } = visitor.page;
  const click = () => hold(visitor, () => mouse.down(), () => mouse.up());
  await mouse.move(STEP_BUTTON.x, STEP_BUTTON.y);
  await rests(visitor, 3);
  await click();
  assert.match(await visitor.description(), /Tick 41\b/);

  await visitor.page.evaluate("frameDelay = 500");
  await click();
  await visitor.page.evaluate("frameDelay = 0");
  await visitor.sees(/Tick 42\b/);

  await mouse.move(2, 2);
  await assertRedrawnAt(visitor, { width: 800, height: 600 });
});

paused("with slow frames, each key keeps its modifiers and the game keeps its pace", {}, async (visitor) => {
  const { keyboard } = visitor.page;
  await rests(visitor, 0.5);
  await visitor.page.evaluate("frameDelay = 300");
  // Each comma steps back, except the one with Ctrl.
  for (const key of ["Shift", ",", "Control+,", ","]) {
    await keyboard.press(key);
  }
  await rests(visitor, 0.5);
  assert.match(await visitor.description(), /Tick 38\b/);

  await keyboard.press("Home");
  await visitor.sees(/Tick 0\b/);
  await keyboard.press("Space");
  await visitor.frames(20);
  // At a sixtieth of a second each, these frames would make three ticks.
  const tick = Number(/Tick (\d+)\b/.exec(await visitor.description())?.[1]);
  assert(tick >= 12, `it is at tick ${tick}`);
});

/** @param {Visitor} visitor */
function loseContext(visitor) {
  return visitor.page.evaluate(() => {
    const context = document.querySelector("canvas")?.getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  });
}

paused("an unsaved drawing and lesson outlast the loss of the WebGL context", {}, async (visitor) => {
  const { page } = visitor;
  await visitor.activate("Lessons");
  await visitor.tabTo("Add scene");
  await visitor.press("Enter");
  await visitor.press("Escape");
  await visitor.activate("Editor");
  await visitor.activate("Clear");
  await loseContext(visitor);
  await page.getByText("Your unsaved drawing and lesson will be back").waitFor();
  await page.reload();
  await visitor.sees(/lesson was recovered\. Your unsaved drawing is in the Editor/);

  // Where the storage is full, the work is downloaded: the cleared map, with one wall added to it.
  await visitor.activate("Editor");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("the storage is full");
    };
  });
  await page.mouse.click(MIDDLE_OF_DRAWING.x, MIDDLE_OF_DRAWING.y);
  await rests(visitor, 0.5);
  const [download] = await Promise.all([page.waitForEvent("download"), loseContext(visitor)]);
  assert.match(readFileSync(await download.path(), "utf8"), /\n#+\n(#_+#\n)+#_+#_+#\n(#_+#\n)+#+\n/);
});
