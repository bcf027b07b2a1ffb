// Drives the built site in Chromium. MAZEMIND names the desktop program to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, DIST, packed } from "./site.js";
import { site, visiting } from "./visiting.js";

/** @import { Area } from "./places.js" */

/** @type {Area} */
const BOARD = [340, 130, 280, 250];

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");

test("the whole site is at most 8 MB", () => {
  const names = readdirSync(DIST, { recursive: true, encoding: "utf8" });
  const sizes = names.map((name) => statSync(join(DIST, name)).size);
  assert(sizes.reduce((sum, size) => sum + size) <= 8_000_000);
});

test("all that the page loads is in a folder named by a hash of its contents", () => {
  const [folder, ...others] = readdirSync(DIST).filter((name) => !/^(index\.html|LICENSE)/.test(name));
  const hash = createHash("sha256");
  for (const name of readdirSync(join(DIST, folder)).sort()) {
    hash.update(readFileSync(join(DIST, folder, name)));
  }
  assert.deepEqual([folder, others], [hash.digest("hex").slice(0, 12), []]);
});

visiting("a typed link is played on, changed, saved, exported and shared", async (visitor) => {
  await visitor.open("#game=pacman&level=classic&agent=minimin&seed=3&set=depth=8&rule=start=random&tick=40");
  await visitor.sees(/Depth 8[^]*Tick 40\b/);
  const board = await visitor.picture(BOARD);
  await visitor.press("]");
  await visitor.sees(/Depth 9/);
  await visitor.press("Space");
  await visitor.sees(/Tick (4[3-9]|[5-9]\d|\d{3})\b/);
  assert.notEqual(await visitor.screen("picture", BOARD), board);

  // Sharing pauses.
  await visitor.activate("Share…");
  const link = await visitor.copies(/#v=2/);
  assert(link.startsWith(`${site.address}#v=2&run=`), link);
  const tick = link.split("tick=").at(-1);
  await visitor.sees(new RegExp(`Tick ${tick}\\b`));
  await visitor.press("Escape");
  await visitor.focus("Save run…");
  const path = await visitor.download();
  const run = text(path);
  assert.match(run, /tick: 40,\s+seat: 0,[^)]*"depth": "9"/);
  assert(JSON.parse(desktop("replay", path, "--json")).ticks >= 43);

  const other = await site.visitor();
  await other.page.goto(link);
  await other.sees(new RegExp(`Depth 9[^]*Tick ${tick}\\b`));
  await other.focus("Save run…");
  assert.equal(text(await other.download()), run);
  await other.leave();
});

visiting("a level is uploaded or dropped, and its GIF is downloaded", async (visitor) => {
  await visitor.open("#game=pacman&tick=0");
  await visitor.sees(/classic/);
  const level = join(site.folder, "corridor.txt");
  writeFileSync(level, "\ufeff######\r\n#P...#\r\n######\r\n");
  await visitor.focus("Open…");
  const [dialog] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.press("Enter")]);
  await dialog.setFiles(level);
  await visitor.frames(8);
  await visitor.activate("Open it", "backwards");
  await visitor.sees(/corridor/);
  await visitor.press("Space");
  await visitor.sees(/0 dots left, Score 3[^]*Tick 4\b/);

  await visitor.activate("Export…");
  await visitor.focus("Export to a file…", "backwards");
  const gif = readFileSync(await visitor.download());
  assert.equal(gif.subarray(0, 6).toString(), "GIF89a");
  const run = join(site.folder, "corridor.ron");
  const desktops = join(site.folder, "corridor.gif");
  desktop("run", "pacman", "--level", level, "--save", run);
  desktop("export", run, desktops);
  // The width and the height.
  assert.deepEqual(gif.subarray(6, 8), readFileSync(desktops).subarray(6, 8));
  assert(gif.length > 2000);

  await visitor.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['Level(version: 1, game: "pacman", name: "", map: "\n#P?.#")'], "<b>.ron"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await visitor.sees(/corridor[^]*<b>\.ron:2:3/);
});

visiting("a take is recorded and captioned, and the browser encodes its film", async (visitor) => {
  await visitor.open("#game=cave&level=first-dig&tick=0");
  await visitor.sees(/Tick 0\b/);
  await visitor.press("v");
  await visitor.press("Space");
  await visitor.sees(/Tick ([3-9]|\d\d+)\b/);
  await visitor.press("Space");
  await visitor.press("v");
  await visitor.activate("Caption", "backwards");
  await visitor.focus("blank: text edit", "backwards");
  await visitor.page.keyboard.type("Off he goes");
  await visitor.activate("Film…", "backwards");
  await visitor.activate("WebM", "backwards");
  await visitor.activate("720p", "backwards");
  await visitor.focus("Export to a file…", "backwards");
  const captions = visitor.page.waitForEvent("download", (file) => file.suggestedFilename() === "film.vtt");
  const film = await visitor.download();
  const entries = ["-show_entries", "stream=codec_name,width,height,nb_read_frames", "-of", "csv=p=0"];
  const probed = execFileSync("ffprobe", ["-v", "error", "-count_frames", ...entries, film], { encoding: "utf8" });
  const frames = Number(/^vp9,1280,720,(\d+)/.exec(probed)?.[1]);
  // The caption lasts for the whole film, so its end says how many frames there must be.
  const [, minutes, seconds] = /--> 00:(\d\d):([\d.]+)\nOff he goes/.exec(text(await (await captions).path())) ?? [];
  assert.equal(frames, Math.round((60 * Number(minutes) + Number(seconds)) * 30), probed);
});

visiting("a browser with no video encoder offers a GIF", async (visitor) => {
  await visitor.page.addInitScript("delete globalThis.VideoEncoder");
  await visitor.open("#game=tree&tick=1");
  await visitor.sees(/Tick 1\b/);
  await visitor.activate("Export…");
  await visitor.activate("MP4", "backwards");
  await visitor.activate("Make a GIF instead", "backwards");
  await visitor.focus("Export to a file…", "backwards");
  assert.match(await visitor.download(), /run\.gif$/);
});

visiting("a dropped run of an external agent has its search, without the agent", async (visitor) => {
  await visitor.open("#game=pacman&tick=0");
  await visitor.sees(/classic/);
  await visitor.page.evaluate(
    (run) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([run], "own.ron"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    text(join(import.meta.dirname, "../../tests/formats/run-4-search.ron")),
  );
  await visitor.sees(/searcher\.py[^]*Tick 2\b/);
  await visitor.press("Home");
  await visitor.sees(/Tick 0\b/);
  await visitor.press("i");
  await visitor.sees(/The frontier holds only the start/);
  await visitor.press(".");
  await visitor.sees(/Expand \(0, 0\): g = 0, h = 2, f = 2/);
});

visiting("every agent of every game plays as it does on the desktop", async (visitor) => {
  /** @type {{name: string, agents: {name: string, parameters: {name: string}[]}[]}[]} */
  const games = JSON.parse(desktop("list", "--json")).games;
  await visitor.open("");
  await visitor.sees(/Tick/);
  await visitor.focus("Save run…");
  const expected = join(site.folder, "expected.ron");
  for (const game of games) {
    for (const { name, parameters } of game.agents.filter((agent) => agent.name !== "human")) {
      const fields = [`agent=${name}`, "seed=5", "max-ticks=150"];
      if (parameters.some((param) => param.name === "budget")) {
        fields.push("set=budget=100000");
      }
      const options = fields.map((field) => `--${field}`);
      const result = JSON.parse(desktop("run", game.name, ...options, "--save", expected, "--json"));
      // Otherwise the last agent's description could be taken for this one's.
      await visitor.open(`#game=${game.name}&agent=human&tick=0`);
      await visitor.sees(/\nYou\b[^]*Tick 0\b/);
      await visitor.open(`#game=${game.name}&${fields.join("&")}&tick=150`);
      await visitor.sees(new RegExp(`^(?![^]*Playing up)[^]*, ${result.level}\\n[^]*Tick ${result.ticks}\\b`));
      const path = await visitor.download();
      // The file has the action, the states and the estimate of every tick.
      assert.equal(text(path), text(expected), `${game.name}, ${name}`);
      assert.equal(JSON.parse(desktop("replay", path, "--json")).actions, result.actions);
    }
  }
});

visiting("the page draws while a search goes on, and a change cancels it even after a redeploy", async (visitor) => {
  await visitor.open("#game=connect-four&set=depth=40&set=budget=2000000000&tick=0");
  const counts = new Set();
  while (counts.size < 3) {
    counts.add(/Thinking… ([\d,]+)/.exec(await visitor.sees(/Thinking/))?.[1]);
  }
  const [busy] = visitor.page.workers();
  const ended = new Promise((resolve) => busy.once("close", resolve));
  // The worker that takes its place cannot get its code from the server.
  site.isWithdrawn = true;
  try {
    await visitor.press("[");
    await visitor.sees(/Depth 39/);
    await ended;
    await visitor.open("#game=connect-four&set=depth=2&tick=2");
    await visitor.sees(/Depth 2\b[^]*Tick 2\b/);
  } finally {
    site.isWithdrawn = false;
  }
});

visiting("the boulders planner shows its progress, and the page answers meanwhile", async (visitor) => {
  await visitor.open("#game=boulders&set=polish=10000000");
  const counts = new Set();
  while (counts.size < 3) {
    counts.add(/Thinking… ([\d,]+)/.exec(await visitor.sees(/Thinking… [1-9]/))?.[1]);
  }
  await visitor.press("l");
  await visitor.page.waitForFunction(() => localStorage.getItem("mazemind/settings.ron")?.includes("Light"));
  assert.match(await visitor.description(), /Thinking/);
});

visiting("a lesson opens from a link, goes on by Page Down, and gives its search as a picture", async (visitor) => {
  await visitor.open("#lesson=a-star");
  await visitor.sees(/A\* goes by f = g \+ h[^]* 8 states searched\nExpand \(3, 1\)/);
  await visitor.press(".");
  await visitor.sees(/ 9 states searched\nExpand/);
  await visitor.activate("Export…");
  await visitor.focus("Export to a file…", "backwards");
  assert.equal(readFileSync(await visitor.download()).subarray(1, 4).toString(), "PNG");
  await visitor.press("PageDown");
  await visitor.sees(/Four searches, one maze[^]*\nD: Search/);
});

visiting("a run whose world was changed is thought about as on the desktop", async (visitor) => {
  const run = text(join(import.meta.dirname, "../../tests/formats/run-3-pokes.ron"));
  await visitor.open(`#run=${packed(run)}&tick=5&step=999`);
  const picture = join(site.folder, "poked.svg");
  desktop("export", join(import.meta.dirname, "../../tests/formats/run-3-pokes.ron"), picture, "--ticks", "5", "--step", "1");
  const expansion = /Expand [^.]*\./.exec(text(picture))?.[0];
  await visitor.sees(/Goal: cost/);
  await visitor.open(`#run=${packed(run)}&tick=5&step=1`);
  assert(expansion && (await visitor.sees(/Expand/)).includes(expansion));
});

visiting("the lab plays a study and downloads its report", async (visitor) => {
  await visitor.open("#game=tree&tick=0");
  await visitor.sees(/Tick 0/);
  await visitor.activate("Lab");
  await visitor.sees(/^Lab/);
  await visitor.activate("▶ Run");
  await visitor.focus("Report…");
  const archive = readFileSync(await visitor.download(), "latin1");
  assert(archive.startsWith("PK") && archive.includes("index.html") && archive.includes("games.csv"));
});

visiting("a bad link gets a message, and settings outlast the page", async (visitor) => {
  await visitor.open("#v=3&game=tree");
  await visitor.sees(/from a newer Mazemind/);
  await visitor.open("#game=tree&agent=exec:true");
  await visitor.sees(/no link starts an external agent/);
  await visitor.open("#game=<img src=x>");
  await visitor.sees(/unknown game `<img src=x>`/);
  await visitor.press("l");
  await visitor.page.waitForFunction(() => localStorage.getItem("mazemind/settings.ron")?.includes("Light"));
  await visitor.page.reload();
  await visitor.sees(/unknown game/);
  await visitor.press("l");
  await visitor.page.waitForFunction(() => localStorage.getItem("mazemind/settings.ron")?.includes("Dark"));
});

visiting("a text field copies and pastes", async (visitor) => {
  await visitor.open("#game=pacman&seed=4711&tick=0");
  await visitor.sees(/Tick 0\b/);
  await visitor.focus("4711");
  await visitor.press("Control+a");
  await visitor.press("Control+c");
  await visitor.copies(/^4711$/);
  await visitor.page.evaluate(() => navigator.clipboard.writeText("815"));
  await visitor.press("Control+v");
  await visitor.press("Enter");
  await visitor.activate("Share…");
  await visitor.copies(/&seed=815&/);
});

visiting("a browser without WebGL 2 is told so", async (visitor) => {
  await visitor.page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await visitor.open("");
  await visitor.page.getByText("needs WebGL 2").waitFor();
});
