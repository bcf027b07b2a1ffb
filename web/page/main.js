// Loads the program, starts its window, and passes on what happens outside the canvas.

import { findClaims } from "./claims.js";
import { onFile } from "./files.js";
import { listenToKeyboard } from "./keyboard.js";
import * as mazemind from "./mazemind.js";
import { element, hasFailed, showFailure, showLoading } from "./page.js";
import startUnpacker, { unpack } from "./unpack.js";
import { findEncoders } from "./video.js";
import { startWorkers } from "./workers.js";

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  return response;
}

async function downloadProgram() {
  const response = await fetchFile("mazemind.packed");
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showLoading(size > 0 ? received / size : undefined);
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
}

/** The program comes packed already, so that it is small whatever the host does. */
async function compileProgram() {
  const [packed] = await Promise.all([downloadProgram(), startUnpacker()]);
  return WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (unpack(packed)));
}

function openLink() {
  if (location.hash !== "") {
    mazemind.openLink(location.hash);
  }
}

function listen() {
  const canvas = element("canvas");
  addEventListener("hashchange", openLink);
  onFile(mazemind.fileChosen, mazemind.fileDropped);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) {
      mazemind.fullScreenEnded();
    }
  });
  listenToKeyboard();
  // The right button erases in the editor.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => stop("The browser has stopped drawing this page."));
  addEventListener("error", stopAtPanic);
  addEventListener("unhandledrejection", stopAtPanic);
}

/** @param {ErrorEvent | PromiseRejectionEvent} event */
function stopAtPanic(event) {
  const error = "reason" in event ? event.reason : event.error;
  if (error instanceof WebAssembly.RuntimeError) {
    stop("This page has stopped, for lack of memory or at a bug.");
  }
}

/** @param {string} cause */
function stop(cause) {
  if (!hasFailed()) {
    // The program replaces this with a fuller message, if it can still run.
    showFailure(`${cause} Reload it to go on.`);
    mazemind.stop(cause);
  }
}

async function start() {
  if (!hasWebGl2()) {
    showFailure(
      "Mazemind needs WebGL 2, which this browser lacks or has switched off. " +
        "Turn on hardware acceleration in its settings, or try a recent Chrome, Edge, Firefox or Safari.",
    );
    return;
  }
  showLoading(0);
  const workerCode = fetchFile("worker.js").then((response) => response.text());
  const [program, code] = await Promise.all([compileProgram(), workerCode, findEncoders(), findClaims()]);
  startWorkers(program, code);
  await mazemind.default({ module_or_path: program });
  // Winit sizes the canvas by this where it exists, but it ignores the pixel ratio of a phone that
  // the browser emulates. Without it winit multiplies by the ratio, as it does in Safari.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  listen();
  openLink();
  mazemind.openWindow();
}

start().catch((error) => showFailure(`Mazemind could not be loaded (${error}). Reload the page to try again.`));
