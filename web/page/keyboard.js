// The keys that the canvas keeps from the browser, and the keyboard on a touch screen.

import { element } from "./page.js";

/** Keys that a browser would use to move the focus, scroll or search, when pressed alone. */
const OWN_KEYS = ["Tab", " ", "/", "'", "Backspace", "Home", "End", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
/** Keys that type no text, but mean something in a text field. Page Down and Page Up turn a lesson's scenes. */
const FIELD_KEYS = /^(Backspace|Delete|Enter|Escape|Home|End|Arrow\w+|Page\w+)$/;

/** Whether the canvas was last used with a finger, and not a mouse or a real keyboard. */
let isTouched = false;

/**
 * A touch screen shows its keyboard while this element has the focus. bevy_egui also finds it by
 * this id, but reads it only where it may take all of the browser's shortcuts.
 */
function textInput() {
  return /** @type {HTMLInputElement} */ (element("#egui_text_agent"));
}

/** @param {boolean} isTyping Whether a text field on the canvas has the focus. */
export function setTyping(isTyping) {
  const input = textInput();
  const needsKeyboard = isTyping && isTouched;
  if (input.hidden === needsKeyboard) {
    input.hidden = !needsKeyboard;
    (needsKeyboard ? input : element("canvas")).focus();
  }
}

export function listenToKeyboard() {
  const canvas = element("canvas");
  canvas.addEventListener("keydown", (event) => {
    if (OWN_KEYS.includes(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
    }
  });
  focusTouchKeyboard(canvas);
  passTouchKeyboard(canvas);
}

/** @param {HTMLElement} canvas */
function focusTouchKeyboard(canvas) {
  const input = textInput();
  canvas.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  canvas.addEventListener("keydown", (event) => (isTouched &&= !event.isTrusted));
  // The browser ends a tap by focusing the canvas, which would close the keyboard again.
  canvas.addEventListener("click", () => {
    if (!input.hidden) {
      input.focus();
    }
  });
  // If egui heard that the canvas has lost the focus, its field would show no cursor and ignore Enter.
  const hideBlur = (/** @type {FocusEvent} */ event) => {
    if (event.relatedTarget === input) {
      event.stopPropagation();
    }
  };
  addEventListener("blur", hideBlur, { capture: true });
}

/** @param {HTMLElement} canvas */
function passTouchKeyboard(canvas) {
  const input = textInput();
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
    if (FIELD_KEYS.test(event.key) && !event.isComposing) {
      press(event.key);
    }
  });
}
