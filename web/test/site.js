// The built site on a plain server, Chromium, and a visitor who uses the keyboard and reads what a
// screen reader would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { AddressInfo } from "node:net" */

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const SUB_PATH = "/course/week-3/";
const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
  [".svg", "image/svg+xml"],
]);
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Only a fault takes this long, even on a busy machine that draws in software. */
const PATIENCE = 240_000;

/** @param {string[]} words */
export function desktop(...words) {
  const program = process.env.MAZEMIND ?? "mazemind";
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

export class Site {
  #server = createServer((request, response) => {
    const path = request.url ?? "";
    const file = join(DIST, path.slice(SUB_PATH.length) || "index.html");
    // The browser asks for the tab's icon again whenever the address changes.
    const isGone = this.isWithdrawn && extname(file) !== ".svg";
    if (path.startsWith(SUB_PATH) && existsSync(file) && !isGone) {
      response.setHeader("Content-Type", TYPES.get(extname(file)) ?? "application/octet-stream");
      response.end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  /** @type {Browser | undefined} */
  #browser;
  address = "";
  /** Whether the server has none of this build's code any more, as after a redeploy. */
  isWithdrawn = false;
  folder = mkdtempSync(join(tmpdir(), "mazemind-"));

  async start() {
    await new Promise((resolve) => this.#server.listen(0, "127.0.0.1", () => resolve(undefined)));
    const { port } = /** @type {AddressInfo} */ (this.#server.address());
    this.address = `http://127.0.0.1:${port}${SUB_PATH}`;
    const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
    this.#browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? places.find(existsSync),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"],
      timeout: PATIENCE,
    });
  }

  async stop() {
    await this.#browser?.close();
    this.#server.close();
    rmSync(this.folder, { recursive: true });
  }

  /**
   * A visitor with a fresh profile, who has yet to open a page.
   * @param {BrowserContextOptions} options
   */
  async visitor(options = {}) {
    assert(this.#browser);
    const profile = await this.#browser.newContext({
      viewport: { width: 960, height: 540 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    profile.setDefaultTimeout(PATIENCE);
    return new Visitor(await profile.newPage(), this);
  }
}

export class Visitor {
  /** @type {string[]} Errors in the console, and requests to anywhere but the site. */
  faults = [];
  #site;

  /**
   * @param {Page} page
   * @param {Site} site
   */
  constructor(page, site) {
    this.page = page;
    this.#site = site;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      // Bevy logs its errors as ordinary lines.
      if (message.type() === "error" || message.text().includes("ERROR")) {
        this.faults.push(message.text());
      }
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(site.address) && !request.url().startsWith("blob:")) {
        this.faults.push(`a request for ${request.url()}`);
      }
    });
  }

  /** @param {string} fragment */
  async open(fragment) {
    await this.page.goto(this.#site.address + fragment);
  }

  async description() {
    return (await this.page.locator("#description").textContent()) ?? "";
  }

  /**
   * Waits until the window's description matches, and gives it.
   * @param {RegExp} wanted
   */
  sees(wanted) {
    return this.#waitFor(wanted, () => this.description());
  }

  /**
   * Waits until the clipboard's text matches, and gives it.
   * @param {RegExp} wanted
   */
  copies(wanted) {
    return this.#waitFor(wanted, () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /**
   * @param {RegExp} wanted
   * @param {() => Promise<string>} read
   */
  async #waitFor(wanted, read) {
    const deadline = Date.now() + PATIENCE;
    let text = await read();
    while (!wanted.test(text)) {
      assert.deepEqual(this.faults, []);
      assert(Date.now() < deadline, `there was never ${wanted}, but:\n${text}`);
      await this.frames(1);
      text = await read();
    }
    return text;
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame += 1) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames(3);
  }

  /**
   * Moves the focus to the control whose announcement has `label`. Dialogs come last, so they are
   * nearer backwards.
   * @param {string} label
   * @param {"forwards" | "backwards"} way
   */
  async focus(label, way = "forwards") {
    // egui drops the focus on a click where there is no control.
    await this.page.mouse.click(2, 2);
    await this.page.locator("#announcement").evaluate((element) => (element.textContent = ""));
    await this.frames(3);
    if (way === "backwards") {
      await this.page.keyboard.down("Shift");
    }
    await this.tabTo(label);
    await this.page.keyboard.up("Shift");
    await this.frames(2);
  }

  /**
   * Presses Tab until the announcement has `label`.
   * @param {string} label
   */
  async tabTo(label) {
    const passed = [];
    while (!passed.at(-1)?.includes(label)) {
      assert(passed.length < 150, `Tab never reached ${label}, but: ${passed.join("; ")}`);
      await this.press("Tab");
      passed.push(await this.page.locator("#announcement").textContent());
    }
  }

  /**
   * @param {string} label
   * @param {"forwards" | "backwards"} way
   */
  async activate(label, way = "forwards") {
    await this.focus(label, way);
    await this.press("Enter");
  }

  /** Presses the button that has the focus, and gives the path of the file that it downloads. */
  async download() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Enter")]);
    const path = join(this.#site.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
