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
  holdModifiers(canvas);
  passTouchKeyboard(canvas);
}

/**
 * bevy_egui looks at the modifiers once a frame, so a quick Ctrl+C within one slow frame would type
 * a C. The canvas therefore hears of their release only after the next frame.
 * @param {HTMLElement} canvas
 */
function holdModifiers(canvas) {
  /** @param {KeyboardEvent} event */
  const isModifier = (event) => event.isTrusted && (event.key === "Control" || event.key === "Meta");
  const held = new Set();
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (isModifier(event)) {
      held.add(event.code);
    }
  }
  /** @param {KeyboardEvent} event */
  async function release(event) {
    if (!isModifier(event)) {
      return;
    }
    event.stopPropagation();
    held.delete(event.code);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    if (!held.has(event.code)) {
      canvas.dispatchEvent(new KeyboardEvent("keyup", event));
    }
  }
  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", release, { capture: true });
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
