// Input and layout on a phone and on a projector. Loading the page takes most of the time, so each
// device loads it for one test, which has several parts.

import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";

import { PHONE, Site } from "./site.js";

/** @import { Visitor } from "./site.js" */
/** @typedef {{ x: number, y: number }} Place */

const site = new Site();
before(() => site.start());
after(() => site.stop());

/** Where things are at 390 x 844. */
const ON_PHONE = {
  middleOfTimeline: { x: 195, y: 765 },
  firstChoice: { x: 95, y: 572 },
  leftArrow: { x: 217, y: 687 },
  rightArrow: { x: 349, y: 687 },
};

/** Where things are at 1280 x 720. */
const ON_PROJECTOR = {
  share: { x: 732, y: 13 },
  runs: { x: 393, y: 13 },
  latestRun: { x: 450, y: 42 },
  editor: { x: 222, y: 13 },
  drawing: { x: 778, y: 360 },
  leaves: { x: 200, y: 163 },
};

const BDCFF = `[BDCFF]
[game]
[cave]
Size=7 3
DiamondsRequired=2
DiamondValue=10
HatchingDelay=1
[map]
WWWWWWW
WP.ddXW
WWWWWWW
[/map]
[/cave]
[/game]
[/BDCFF]`;

/**
 * Keeps a finger on `place` until the description matches.
 * @param {Visitor} visitor
 * @param {Place} place
 * @param {RegExp} wanted
 */
async function holdUntil(visitor, place, wanted) {
  const browser = await visitor.page.context().newCDPSession(visitor.page);
  await visitor.frames(6);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [place] });
  await visitor.sees(wanted);
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/**
 * @param {Visitor} visitor
 * @param {Place} place
 */
async function tap(visitor, { x, y }) {
  await visitor.frames(6);
  await visitor.page.touchscreen.tap(x, y);
}

/**
 * @param {Visitor} visitor
 * @param {Place} place
 */
async function click(visitor, { x, y }) {
  await visitor.page.mouse.move(x, y);
  await visitor.frames(3);
  await visitor.page.mouse.click(x, y);
  await visitor.frames(3);
}

test("on a phone", async (parts) => {
  const visitor = await site.visitor(PHONE);

  await parts.test("a touch seeks", async () => {
    await visitor.open("#game=pacman&tick=40");
    await visitor.sees(/Tick 40\b/);
    await tap(visitor, ON_PHONE.middleOfTimeline);
    await visitor.sees(/Tick (19|20|21)\b/);
  });

  await parts.test("a practice question is answered", async () => {
    await visitor.open("#lesson=a-star&scene=6");
    await visitor.sees(/Which node does A\* expand next/);
    await tap(visitor, ON_PHONE.firstChoice);
    await visitor.sees(/Not quite\. A has f = /);
  });

  // Nothing is scored unless the avatar goes the way of the arrow.
  /** @type {[string, string, Place][]} */
  const courses = [
    ["cave", "wwwwwww\nwA.xxew\nwwwwwww", ON_PHONE.rightArrow],
    ["boulders", BDCFF, ON_PHONE.rightArrow],
    ["pacman", "########\n#...  P#\n########", ON_PHONE.leftArrow],
  ];
  for (const [game, map, arrow] of courses) {
    await parts.test(`${game} is steered by touch`, async () => {
      const level = `Level(version: 1, game: "${game}", name: "${game}-course", map: "\n${map}")`;
      await visitor.open(`#game=${game}&map=${deflateSync(level).toString("base64url")}&agent=human&tick=0`);
      await visitor.sees(new RegExp(`${game}-course[^]*Score 0`));
      await holdUntil(visitor, arrow, /Score [1-9]/);
    });
  }
  await visitor.leave();
});

test("on a projector", async (parts) => {
  const visitor = await site.visitor({ viewport: { width: 1280, height: 720 } });
  const { page } = visitor;
  page.on("dialog", (question) => question.accept());

  await parts.test("the boulders planner shows its progress, and the page answers meanwhile", async () => {
    await visitor.open("#game=boulders&set=polish=10000000");
    const counts = new Set();
    while (counts.size < 3) {
      counts.add(/Thinking… ([\d,]+)/.exec(await visitor.sees(/Thinking… [1-9]/))?.[1]);
    }
    await visitor.press("l");
    await page.waitForFunction(() => localStorage.getItem("mazemind/settings.ron")?.includes("Light"));
  });

  await parts.test("a link that the clipboard refuses goes to the address bar", async () => {
    await visitor.open("#game=tree&tick=0");
    await visitor.sees(/Game tree[^]*Tick 0\b/);
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
    });
    await click(visitor, ON_PROJECTOR.share);
    await page.waitForFunction(() => /^#v=2&.*game=tree$/.test(location.hash));
    await visitor.press("Escape");
  });

  await parts.test("a reload keeps the settings, a typed tree and a drawing", async () => {
    await click(visitor, ON_PROJECTOR.leaves);
    await visitor.press("Control+a");
    await page.keyboard.type("[[1, 2], [3, 47]]");
    await visitor.press("Enter");
    await click(visitor, ON_PROJECTOR.editor);
    await click(visitor, ON_PROJECTOR.drawing);
    await page.reload();
    await visitor.sees(/drawing is in the Editor\. The game that you last changed is under Runs/);
    await click(visitor, ON_PROJECTOR.runs);
    await click(visitor, ON_PROJECTOR.latestRun);
    await click(visitor, ON_PROJECTOR.share);
    await visitor.copies(/&map=/);
    // The theme was light, so this makes it dark.
    await visitor.press("l");
    await page.waitForFunction(() => localStorage.getItem("mazemind/settings.ron")?.includes("Dark"));
  });
  await visitor.leave();
});
