// This script runs in the page before the program does, and lets a test watch and slow its frames.
//
// Chromium draws in software here, and filling pixels would take most of the tests' CPU time. So
// WebGL checks every draw call as usual, but fills pixels only when a test asks to see them.

/** @import { Area } from "./places.js" */
/** @typedef {ReturnType<typeof watchScreen>} Screen */

export function watchScreen() {
  const requestFrame = requestAnimationFrame.bind(window);
  const nextFrame = () => new Promise(requestFrame);
  /** @type {WebGL2RenderingContext | undefined} */
  let context;
  let drawCalls = 0;
  let frameDelay = 0;
  let delayedFrames = 0;
  /** @type {(() => void) | undefined} */
  let onDraw;

  const canvas = () => /** @type {HTMLCanvasElement} */ (context?.canvas);

  /** @param {boolean} isFilled */
  function fillPixels(isFilled) {
    context?.[isFilled ? "disable" : "enable"](context.RASTERIZER_DISCARD);
  }

  const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
  /** @param {Parameters<typeof draw>} values */
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
    if (!context) {
      context = this;
      screen.show(false);
    }
    drawCalls += 1;
    onDraw?.();
    draw.apply(this, values);
  };

  window.requestAnimationFrame = (callback) =>
    requestFrame((time) => {
      if (frameDelay === 0) {
        callback(time);
        return;
      }
      delayedFrames += 1;
      setTimeout(() => {
        delayedFrames -= 1;
        callback(time);
      }, frameDelay);
    });

  const screen = {
    /** @param {number} milliseconds The wait before every frame, as on a slow machine. */
    delayFrames(milliseconds) {
      frameDelay = milliseconds;
    },

    /** @param {boolean} isShown Whether the frames from now on can be seen in a screenshot. */
    show(isShown) {
      fillPixels(isShown);
      // The browser does not composite a transparent element.
      canvas().style.opacity = isShown ? "1" : "0";
    },

    /** @param {number} count */
    async frames(count) {
      for (let frame = 0; frame < count; frame += 1) {
        await new Promise(requestAnimationFrame);
      }
    },

    /**
     * Waits until the program stops drawing, and returns whether it did so in time. It counts the
     * browser's frames and not seconds, so a busy machine is not taken for an idle program.
     * @param {number} milliseconds
     */
    async rests(milliseconds) {
      const deadline = performance.now() + milliseconds;
      let idleFrames = 0;
      while (idleFrames < 4 && performance.now() < deadline) {
        const before = drawCalls;
        await nextFrame();
        // The program asks for its next frame from a task, which must get its turn.
        await new Promise((resolve) => setTimeout(resolve));
        idleFrames = drawCalls === before && delayedFrames === 0 ? idleFrames + 1 : 0;
      }
      return idleFrames === 4;
    },

    /**
     * Has one frame drawn in full, and gives an area of it as the address of a PNG image.
     * @param {Area} area
     */
    async picture([x, y, width, height]) {
      fillPixels(true);
      // Any input wakes the program, and this changes nothing.
      canvas().dispatchEvent(new KeyboardEvent("keyup", { key: "Shift", code: "ShiftLeft" }));
      // This goes on when the frame's script has returned, before the browser clears the canvas.
      await new Promise((resolve) => (onDraw = () => resolve(undefined)));
      fillPixels(false);
      const copy = Object.assign(document.createElement("canvas"), { width, height });
      copy.getContext("2d", { willReadFrequently: true })?.drawImage(canvas(), -x, -y);
      return copy.toDataURL();
    },
  };
  Object.assign(window, { watchedScreen: screen });
  return screen;
}
