// A visitor to the site, who uses the keyboard, reads what a screen reader would, and sees the canvas.

import assert from "node:assert/strict";
import { join } from "node:path";

/** @import { Page } from "playwright-core" */
/** @import { Area } from "./places.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Site } from "./site.js" */

/** Only a fault takes this long, even on a busy machine that draws in software. */
export const PATIENCE = 240_000;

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
    // The page asks before it is left with unsaved work.
    page.on("dialog", (question) => question.accept());
    // The first listener has Playwright intercept file dialogs, but not at once. If that were the
    // listener of a test, the key that opens the dialog could arrive first.
    page.on("filechooser", () => {});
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

  /**
   * Calls a method of the page's `Screen`.
   * @template {keyof Screen} Name
   * @param {Name} name
   * @param {Parameters<Screen[Name]>[0]} argument
   * @returns {Promise<Awaited<ReturnType<Screen[Name]>>>}
   */
  screen(name, argument) {
    return this.page.evaluate(`watchedScreen.${name}(${JSON.stringify(argument)})`);
  }

  /** @param {number} count */
  frames(count) {
    return this.screen("frames", count);
  }

  /**
   * Waits until the program has dealt with all input, and nothing moves.
   * @param {number} seconds How long to wait on top of that.
   */
  async rests(seconds = 0) {
    assert(await this.screen("rests", PATIENCE), "the page never stopped drawing");
    if (seconds > 0) {
      await this.page.waitForTimeout(seconds * 1000);
      await this.rests();
    }
  }

  /**
   * What an area of the canvas shows, once nothing moves.
   * @param {Area} area
   */
  async picture(area) {
    await this.rests();
    return this.screen("picture", area);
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
