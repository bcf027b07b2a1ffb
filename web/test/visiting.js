// The site that a file of tests shares, and a test that visits it.

import { after, before, test } from "node:test";

import { Site } from "./site.js";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Visitor } from "./visitor.js" */

export const site = new Site();
before(() => site.start());
after(() => site.stop());

/**
 * A test with a visitor of its own, whose console must have no error.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} visit
 * @param {BrowserContextOptions} options
 */
export function visiting(name, visit, options = {}) {
  test(name, async () => {
    const visitor = await site.visitor(options);
    try {
      await visit(visitor);
    } finally {
      await visitor.leave();
    }
  });
}
