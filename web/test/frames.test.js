// The page draws few frames on a slow machine, and may lose its canvas.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { visiting } from "./visiting.js";

/** @import { Visitor } from "./visitor.js" */

const MIDDLE_OF_DRAWING = { x: 600, y: 260 };

/**
 * A test whose visitor has Pac-Man paused at tick 40.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} visit
 */
function paused(name, visit) {
  visiting(name, async (visitor) => {
    await visitor.open("#game=pacman&tick=40");
    await visitor.sees(/Tick 40\b/);
    await visit(visitor);
  });
}

paused("with slow frames, each key keeps its modifiers and the game keeps its pace", async (visitor) => {
  const { keyboard } = visitor.page;
  await visitor.rests(0.5);
  await visitor.screen("delayFrames", 300);
  // Each comma steps back, except the one with Ctrl.
  for (const key of ["Shift", ",", "Control+,", ","]) {
    await keyboard.press(key);
  }
  await visitor.rests(0.5);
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

paused("an unsaved drawing and lesson outlast the loss of the WebGL context", async (visitor) => {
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
  await visitor.rests(0.5);
  const [download] = await Promise.all([page.waitForEvent("download"), loseContext(visitor)]);
  assert.match(readFileSync(await download.path(), "utf8"), /\n#+\n(#_+#\n)+#_+#_+#\n(#_+#\n)+#+\n/);
});
