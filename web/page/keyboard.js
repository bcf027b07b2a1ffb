// The keys that the canvas keeps from the browser, and the keyboard on a touch screen.

import { element } from "./page.js";

/** Keys that a browser would use to move the focus, scroll or search, when pressed alone. */
const OWN_KEYS = ["Tab", " ", "/", "'", "Backspace", "Home", "End", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const EDITING_KEYS = ["Backspace", "Delete", "Enter", "Escape", "ArrowLeft", "ArrowRight"];

export function listenToKeyboard() {
  const canvas = element("canvas");
  canvas.addEventListener("keydown", (event) => {
    if (OWN_KEYS.includes(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
    }
  });
  passTouchKeyboard(canvas);
}

/** @param {HTMLElement} canvas */
function passTouchKeyboard(canvas) {
  // When a text field is touched, bevy_egui gives this element the focus to bring up the keyboard.
  // It reads one itself only where it may take all of the browser's shortcuts.
  const input = /** @type {HTMLInputElement} */ (element("#egui_text_agent"));
  /** @param {string} key */
  function press(key) {
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
    canvas.dispatchEvent(new KeyboardEvent("keyup", { key }));
  }
  function passText() {
    for (const letter of input.value) {
      press(letter);
    }
    input.value = "";
  }
  input.addEventListener("compositionend", passText);
  input.addEventListener("input", (event) => {
    if (event instanceof InputEvent && !event.isComposing) {
      passText();
    }
  });
  input.addEventListener("keydown", (event) => {
    if (EDITING_KEYS.includes(event.key) && !event.isComposing) {
      press(event.key);
    }
  });
}
