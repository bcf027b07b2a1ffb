// The built site on a plain server, and Chromium to visit it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { chromium } from "playwright-core";

import { watchScreen } from "./screen.js";
import { PATIENCE, Visitor } from "./visitor.js";

/** @import { Browser, BrowserContextOptions } from "playwright-core" */
/** @import { AddressInfo } from "node:net" */

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
/** Chromium without its toolbar and tabs, which it would otherwise draw for every visitor. */
const BROWSER = "chromium-headless-shell";
const SUB_PATH = "/course/week-3/";
const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
  [".svg", "image/svg+xml"],
]);

/** @param {string[]} words */
export function desktop(...words) {
  const program = process.env.MAZEMIND ?? "mazemind";
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** @param {string} file The text of a file, which is packed for a link. */
export function packed(file) {
  return deflateSync(file).toString("base64url");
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
    const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, BROWSER));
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
    await profile.addInitScript(watchScreen);
    return new Visitor(await profile.newPage(), this);
  }
}
