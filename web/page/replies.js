// What a worker tells the page.

/**
 * @typedef {{type: "free"}
 *   | {type: "reply", reply: Uint8Array}
 *   | {type: "done", done: number}
 *   | {type: "failure", cause: string}} Message
 */

const MILLISECONDS_BETWEEN_COUNTS = 40;
let lastCounted = 0;

/** @param {Message} message */
function send(message) {
  postMessage(message);
}

export function sendFree() {
  send({ type: "free" });
}

/** @param {Uint8Array} reply A view of the program's memory, all of which would be sent with it. */
export function sendReply(reply) {
  send({ type: "reply", reply: reply.slice() });
}

/** @param {number} done */
export function sendDone(done) {
  const now = Date.now();
  if (Math.abs(now - lastCounted) >= MILLISECONDS_BETWEEN_COUNTS) {
    lastCounted = now;
    send({ type: "done", done });
  }
}

/** @param {string} cause */
export function sendFailure(cause) {
  send({ type: "failure", cause });
}
