// The workers that serve requests, one each at a time.
//
// With no shared memory, a busy worker cannot be told to stop: it can only be replaced, and then
// its agents' memory and its tables are lost. So a job that is cancelled while it is young gets a
// moment to end by itself, and the next job waits for that worker.

/** @import { Message } from "./replies.js" */

/** Counted from the start of the job. */
const GRACE_MILLISECONDS = 250;

/**
 * @typedef {object} Job
 * @property {string} kind
 * @property {Uint8Array} request
 * @property {Uint8Array[]} replies
 * @property {number} done
 * @property {string} [failure]
 * @property {Server} server
 */

/** @type {WebAssembly.Module} */
let program;
/** The address of the workers' code, which is in memory. */
let script = "";
/** @type {Server[]} */
const servers = [];
/** @type {Map<number, Job>} */
const jobs = new Map();
let lastNumber = 0;

/** A worker, and those that replace it. */
class Server {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {"starting" | "idle" | "serving" | "cancelled"} */
  #state = "starting";
  /** @type {Job | undefined} The job being served, or else waiting for the worker. */
  job;
  #graceEnds = 0;
  #graceTimer = 0;

  constructor() {
    this.#startWorker();
  }

  /** @param {Job} job */
  accept(job) {
    this.job = job;
    if (!this.#worker) {
      this.#startWorker();
    } else if (this.#state === "idle") {
      this.#goOn();
    }
  }

  cancel() {
    this.job = undefined;
    if (this.#state === "serving") {
      this.#state = "cancelled";
      this.#graceTimer = setTimeout(() => this.#startWorker(), this.#graceEnds - performance.now());
    }
  }

  #startWorker() {
    this.#endWorker();
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = () => this.#fail("the worker could not be loaded");
    this.#worker.postMessage({ program });
  }

  #endWorker() {
    clearTimeout(this.#graceTimer);
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#state = "starting";
  }

  /** Hands the waiting job, if there is one, to a worker that is free. */
  #goOn() {
    clearTimeout(this.#graceTimer);
    this.#state = this.job ? "serving" : "idle";
    if (this.job) {
      this.#graceEnds = performance.now() + GRACE_MILLISECONDS;
      this.#worker?.postMessage({ kind: this.job.kind, request: this.job.request });
    }
  }

  /** @param {Message} message */
  #receive(message) {
    const served = this.#state === "serving" ? this.job : undefined;
    if (message.type === "failure") {
      this.#fail(message.cause);
    } else if (message.type === "free") {
      if (served) {
        this.job = undefined;
      }
      this.#goOn();
    } else if (served && message.type === "reply") {
      served.replies.push(message.reply);
    } else if (served && message.type === "done") {
      served.done = message.done;
    }
  }

  /** @param {string} cause */
  #fail(cause) {
    if (this.#state === "cancelled") {
      this.#startWorker();
      return;
    }
    if (this.job) {
      this.job.failure = cause;
    }
    this.job = undefined;
    this.#endWorker();
  }
}

/**
 * Workers are started for as long as the page is open, and by then the server may have another
 * build. So their code is fetched once, with the program.
 * @param {WebAssembly.Module} compiled
 * @param {string} code
 */
export function startWorkers(compiled, code) {
  program = compiled;
  script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  servers.push(new Server());
}

/**
 * The first free worker takes it, so that a board keeps the worker that remembers its run.
 * @param {string} kind
 * @param {Uint8Array} request A view of the program's memory, which lasts only for this call.
 */
export function start(kind, request) {
  let server = servers.find((server) => !server.job);
  if (!server) {
    server = new Server();
    servers.push(server);
  }
  const job = { kind, request: request.slice(), replies: [], done: 0, server };
  lastNumber += 1;
  jobs.set(lastNumber, job);
  server.accept(job);
  return lastNumber;
}

/** @param {number} number */
export function takeReply(number) {
  return jobs.get(number)?.replies.shift();
}

/** @param {number} number */
export function failure(number) {
  return jobs.get(number)?.failure;
}

/** @param {number} number */
export function done(number) {
  return jobs.get(number)?.done ?? 0;
}

/** @param {number} number */
export function cancel(number) {
  const job = jobs.get(number);
  if (job && job.server.job === job) {
    job.server.cancel();
  }
}

/** @param {number} number */
export function forget(number) {
  cancel(number);
  jobs.delete(number);
}
