// Input and layout. Every test runs on a projector with a mouse, and on a phone by touch.

import assert from "node:assert/strict";

import { DEVICES, Hand } from "./device.js";
import { packed } from "./site.js";
import { visiting } from "./visiting.js";

/** @import { Places } from "./places.js" */
/** @import { Visitor } from "./visitor.js" */

const MAZE = "#game=maze&level=sheet&tick=0";
const PACMAN = "#game=pacman&tick=40";
const TREE = "#game=tree&tick=0";

/**
 * A test on each device, whose visitor has opened `link`.
 * @param {string} name
 * @param {string} link
 * @param {(hand: Hand, visitor: Visitor, places: Places) => Promise<void>} visit
 */
function onEachDevice(name, link, visit) {
  for (const device of DEVICES) {
    /** @param {Visitor} visitor */
    const openAndVisit = async (visitor) => {
      await visitor.open(link);
      await visitor.sees(/Tick \d/);
      await visit(await Hand.of(visitor, device), visitor, device.places);
    };
    const { viewport, hasTouch } = device;
    visiting(`on ${device.name}, ${name}`, openAndVisit, { viewport, hasTouch, isMobile: hasTouch });
  }
}

onEachDevice("a press counts after a rest and over slow frames, and seeks", PACMAN, async (hand, visitor, places) => {
  await visitor.sees(/Tick 40\b/);
  await hand.use(places.middleOfTimeline);
  const tick = Number(/Tick (\d+)/.exec(await visitor.sees(/Tick (19|20|21)\b/))?.[1]);

  const [[x, y]] = places.step;
  await hand.hover([x, y]);
  await visitor.rests(3);
  await hand.hold([x, y], () => visitor.frames(2));
  await visitor.sees(new RegExp(`Tick ${tick + 1}\\b`));

  await visitor.rests();
  await visitor.screen("delayFrames", 500);
  await hand.hold([x, y], () => visitor.frames(2));
  await visitor.screen("delayFrames", 0);
  await visitor.sees(new RegExp(`Tick ${tick + 2}\\b`));
});

onEachDevice("a paused game is redrawn when the screen turns", PACMAN, async (hand, visitor) => {
  const { width, height } = hand.device.viewport;
  await visitor.sees(/Tick 40\b/);
  await visitor.rests(0.5);
  await visitor.screen("show", true);
  await visitor.page.setViewportSize({ width: height, height: width });
  await visitor.rests(0.5);
  // The picture is right if further frames do not change it.
  const picture = await visitor.page.screenshot();
  await visitor.press("Shift");
  await visitor.rests(0.5);
  assert(picture.equals(await visitor.page.screenshot()), "the picture was out of date");
});

onEachDevice("the first screen has the last settings", "#game=cave&level=first-dig&tick=0", async (hand, visitor, places) => {
  await visitor.sees(/Rock-safe/);
  await hand.use(places.cave.rockSafe);
  await visitor.open("");
  await visitor.sees(/is digging for gems[^]*Rock-safe: off/);
});

onEachDevice("a typed formula outlasts taking over and a restart", MAZE, async (hand, visitor, { maze, restart }) => {
  await hand.type(maze.formula, "3 * distance");
  await hand.use(maze.takeOver);
  await visitor.sees(/\nYou\n/);
  await hand.use(restart);
  await hand.use(maze.handBack);
  await visitor.sees(/Heuristic: 3 \* distance/);
});

onEachDevice(
  "every press on Connect Four plays or does nothing, until the person has lost",
  "#game=connect-four&agent=human&tick=0",
  async (hand, visitor, { connectFour, topSpeed }) => {
    await hand.use([...topSpeed, ...connectFour.fourthColumn]);
    await visitor.sees(/Tick 2\b[^]*Your move/);
    await hand.use(connectFour.aboveFirstColumn);
    await visitor.sees(/empty[^]*Tick 2\b[^]*Your move/);
    await hand.use(connectFour.lowestDiscOfThirdColumn);
    let description = await visitor.sees(/empty[^]*Tick 4\b[^]*Your move/);
    for (let tick = 6; description.includes("Your move"); tick += 2) {
      await hand.use(connectFour.firstColumn);
      description = await visitor.sees(new RegExp(`Tick ${tick}\\b`));
    }
    await visitor.sees(/Yellow wins/);
  },
);

onEachDevice("a wall is undone, and outlasts a change after the end", MAZE, async (hand, visitor, places) => {
  const { maze } = places;
  await hand.use([...places.topSpeed, ...maze.wallTool, ...maze.cellOfBestPath]);
  await visitor.sees(/Tick 0 · \d+ states searched/);
  await hand.use([...places.undo, ...places.play]);
  await visitor.sees(/Goal reached at a cost of 11/);

  await visitor.open(`${MAZE}&step=0`);
  await visitor.sees(/Tick 0\n/);
  await hand.use([...maze.cellOfBestPath, ...places.play]);
  await visitor.sees(/Goal reached at a cost of 13/);
  await hand.use(maze.heavierWeight);
  await visitor.sees(/Weight \d[^]*Goal reached at a cost of 13/);
});

onEachDevice("a typed tree is stepped, and a reload keeps it and a drawing", TREE, async (hand, visitor, places) => {
  await hand.type(places.tree.leaves, "[[3, 12], [2, 47]]");
  await visitor.sees(/your own[^]*The search has not begun/);
  await hand.use([...places.step, ...places.step, ...places.step]);
  await visitor.sees(/Tick 0 · 3 states searched/);

  await hand.use([...places.editor, ...places.drawing]);
  await visitor.page.reload();
  await visitor.sees(/drawing is in the Editor\. The game that you last changed is under Runs/);
  await hand.use(places.latestRun);
  await visitor.sees(/your own\n[^]*2 moves left/);
});

onEachDevice("a link is copied, or else goes to the address bar", TREE, async (hand, visitor, places) => {
  await hand.use(places.share);
  await visitor.copies(/#v=2&.*game=tree$/);
  await visitor.press("Escape");
  await visitor.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
  });
  await hand.use(places.share);
  await visitor.page.waitForFunction(() => /^#v=2&.*game=tree$/.test(location.hash));
});

onEachDevice("questions are answered on the board, and tried again", "#lesson=a-star&scene=6", async (hand, visitor, places) => {
  const { practice } = places;
  await visitor.sees(/Which node does A\* expand next/);
  await hand.use(practice.wrongChoice);
  await visitor.sees(/Not quite\. A has f = /);
  await hand.use([...practice.tryAgain, ...practice.rightCell]);
  await visitor.sees(/Right\./);

  await visitor.open("#lesson=pruning&scene=7");
  await visitor.sees(/what is it worth/);
  await hand.use(practice.valueField);
  // Outside a field, this key would show the next scene.
  await visitor.press("n");
  await visitor.rests();
  assert.match(await visitor.description(), /what is it worth/);
  await visitor.press("PageDown");
  await visitor.sees(/Which branches does alpha-beta cut/);
  await hand.use([...practice.cutBranches, ...practice.answer]);
  await visitor.sees(/Right\. It cuts LRR, RR\./);
});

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

onEachDevice("the caves and Pac-Man are steered", MAZE, async (hand, visitor) => {
  // Nothing is scored unless the avatar goes the way of the arrow.
  const courses = /** @type {const} */ ([
    ["cave", "wwwwwww\nwA.xxew\nwwwwwww", "ArrowRight"],
    ["boulders", BDCFF, "ArrowRight"],
    ["pacman", "########\n#...  P#\n########", "ArrowLeft"],
  ]);
  for (const [game, map, arrow] of courses) {
    const level = `Level(version: 1, game: "${game}", name: "${game}-course", map: "\n${map}")`;
    await visitor.open(`#game=${game}&map=${packed(level)}&agent=human&tick=0`);
    await visitor.sees(new RegExp(`${game}-course[^]*Score 0[^]*Press an arrow to play`));
    await hand.steer(arrow, () => visitor.sees(/Score [1-9]/));
  }
});

onEachDevice("the caption of one board of four shows how it differs", MAZE, async (_, visitor, { maze }) => {
  const captions = [];
  for (const [first, name] of [["bfs", "Breadth first"], ["dfs", "Depth first"]]) {
    const links = [first, "ucs", "greedy", "astar"].map((choice) => `"#game=maze&set=algorithm=${choice}&tick=0"`);
    const lesson = `Lesson(version: 2, title: "Four", scenes: [(title: "Four", show: [${links}])])`;
    await visitor.open(`#lesson-file=${packed(lesson)}`);
    await visitor.sees(new RegExp(`A: Search · Algorithm: ${name}`));
    captions.push(await visitor.picture(maze.firstOfFourCaptions));
  }
  assert.notEqual(captions[0], captions[1]);
});

onEachDevice("no message covers the tools, and no tooltip a formula's error", MAZE, async (hand, visitor, { maze }) => {
  const tools = await visitor.picture(maze.tools);
  await visitor.press("n");
  await visitor.open("#game=unheard-of");
  await visitor.sees(/^Maze, sheet[^]*unknown game/);
  assert.equal(await visitor.picture(maze.tools), tools);

  const withoutError = await visitor.picture(maze.formulasError);
  await hand.type(maze.formula, "feer");
  await visitor.press("Escape");
  await hand.hover([2, 2]);
  const error = await visitor.picture(maze.formulasError);
  assert.notEqual(error, withoutError);
  const [[x, y]] = maze.formula;
  await hand.pointAt([x, y], async () => assert.equal(await visitor.picture(maze.formulasError), error));
});
