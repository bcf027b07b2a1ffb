// The page around the canvas. A worker imports this too, so nothing here touches the document
// until it is called.

export { chooseFile } from "./files.js";

let isLoading = true;
let description = "";
/** @type {boolean | undefined} */
let isCopied;

/** @param {string} selector */
export function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

/** @param {string} text */
function showMessage(text) {
  const message = element("#message");
  message.className = "";
  message.textContent = text;
}

/** @param {number | undefined} share How much of the program has come, if that is known. */
export function showLoading(share) {
  showMessage("Loading…");
  if (share === undefined) {
    element("progress").removeAttribute("value");
  } else {
    element("progress").setAttribute("value", String(share));
  }
}

/** @param {string} text */
export function showFailure(text) {
  isLoading = false;
  showMessage(text);
  element("progress").hidden = true;
  element("#cover").hidden = false;
}

export function hasFailed() {
  return element("progress").hidden;
}

export function address() {
  return location.href.split("#")[0];
}

/** @param {string} link */
export async function copyLink(link) {
  isCopied = undefined;
  try {
    // On plain HTTP there is no clipboard, and this throws too.
    await navigator.clipboard.writeText(link);
    isCopied = true;
  } catch {
    isCopied = false;
    history.replaceState(null, "", link);
  }
}

export function hasCopied() {
  return isCopied;
}

/** egui scrolls by a swipe only once it has seen a touch, so it would ignore a visitor's first swipe. */
function revealTouchScreen() {
  if (matchMedia("(pointer: coarse)").matches) {
    element("canvas").dispatchEvent(new PointerEvent("pointercancel", { pointerType: "touch" }));
  }
}

/** @param {string} text */
export function describe(text) {
  if (isLoading) {
    isLoading = false;
    element("#cover").hidden = true;
    element("canvas").focus();
    revealTouchScreen();
  }
  if (text !== description) {
    description = text;
    element("#description").textContent = text;
  }
}

/** @param {string} text */
export function announce(text) {
  element("#announcement").textContent = text;
}

/** @param {boolean} isUnsaved */
export function setUnsaved(isUnsaved) {
  onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;
}
