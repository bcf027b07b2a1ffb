// The two devices that input and layout are tested on, and a visitor's hand on either.

import { ON_PHONE, ON_PROJECTOR, TOUCH_PAD } from "./places.js";

/** @import { CDPSession } from "playwright-core" */
/** @import { Place, Route } from "./places.js" */
/** @import { Visitor } from "./visitor.js" */
/** @typedef {typeof DEVICES[number]} Device */

export const DEVICES = [
  { name: "a projector", viewport: { width: 1280, height: 720 }, hasTouch: false, places: ON_PROJECTOR },
  { name: "a phone", viewport: { width: 390, height: 844 }, hasTouch: true, places: ON_PHONE },
];

/** No field that the tests type in has more letters than this. */
const LONGEST_TEXT = 40;

/** Works the mouse on a projector, and touches the screen on a phone. */
export class Hand {
  #browser;

  /**
   * @param {Visitor} visitor
   * @param {Device} device
   * @param {CDPSession} browser
   */
  constructor(visitor, device, browser) {
    this.visitor = visitor;
    this.device = device;
    this.#browser = browser;
  }

  /**
   * @param {Visitor} visitor
   * @param {Device} device
   */
  static async of(visitor, device) {
    return new Hand(visitor, device, await visitor.page.context().newCDPSession(visitor.page));
  }

  /**
   * Rests the mouse on `place`. A finger cannot hover.
   * @param {Place} place
   */
  async hover([x, y]) {
    if (!this.device.hasTouch) {
      await this.visitor.page.mouse.move(x, y);
    }
  }

  /**
   * Presses at `place` for as long as `meanwhile` takes.
   * @param {Place} place
   * @param {() => Promise<unknown>} meanwhile
   */
  async hold([x, y], meanwhile) {
    if (this.device.hasTouch) {
      await this.#touch("touchStart", [x, y]);
      await meanwhile();
      await this.#touch("touchEnd");
    } else {
      await this.visitor.page.mouse.down();
      await meanwhile();
      await this.visitor.page.mouse.up();
    }
  }

  /**
   * Hovers over `place` or keeps a finger on it, long enough for a tooltip and then for `meanwhile`.
   * @param {Place} place
   * @param {() => Promise<unknown>} meanwhile
   */
  async pointAt(place, meanwhile) {
    const linger = () => this.visitor.rests(1.5).then(meanwhile);
    await this.hover(place);
    await (this.device.hasTouch ? this.hold(place, linger) : linger());
  }

  /**
   * Holds an arrow of the keyboard or the touch pad for as long as `meanwhile` takes.
   * @param {keyof typeof TOUCH_PAD} arrow
   * @param {() => Promise<unknown>} meanwhile
   */
  async steer(arrow, meanwhile) {
    await this.visitor.rests();
    if (this.device.hasTouch) {
      await this.hold(TOUCH_PAD[arrow], meanwhile);
    } else {
      await this.visitor.page.keyboard.down(arrow);
      await meanwhile();
      await this.visitor.page.keyboard.up(arrow);
    }
  }

  /**
   * Works a control while the game is paused. A real press lasts for some frames.
   * @param {Route} route
   */
  async use(route) {
    for (const [x, y, endOfSwipe] of route) {
      // A move in the same frame as the last release would count as part of that press.
      await this.visitor.rests();
      await this.hover([x, y]);
      await this.visitor.rests();
      await this.hold([x, y], () => (endOfSwipe ? this.#swipe(x, y, endOfSwipe) : this.visitor.frames(2)));
    }
    await this.visitor.rests();
  }

  /**
   * Replaces the text of a field, and presses Enter.
   * @param {Route} field
   * @param {string} text
   */
  async type(field, text) {
    const { keyboard } = this.visitor.page;
    await this.use(field);
    if (this.device.hasTouch) {
      // A phone's keyboard has no Ctrl key, and sends whole words and not keys.
      for (const key of ["Backspace", "Delete"].flatMap((key) => Array(LONGEST_TEXT).fill(key))) {
        await keyboard.press(key);
      }
      await keyboard.insertText(text);
    } else {
      await this.visitor.press("Control+a");
      await keyboard.type(text);
    }
    await this.visitor.rests();
    await this.visitor.press("Enter");
    await this.visitor.rests();
  }

  /**
   * @param {number} x
   * @param {number} start
   * @param {number} end
   */
  async #swipe(x, start, end) {
    for (const y of [start, (start + end) / 2, end]) {
      await this.#touch("touchMove", [x, y]);
      await this.visitor.frames(2);
    }
  }

  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Place[]} fingers
   */
  async #touch(type, ...fingers) {
    await this.#browser.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y]) => ({ x, y })) });
  }
}
