// The tab's one worker, which runs rules_core. A question waits until it can be answered.

import { page, phrase, root } from "./page.js";

/** @typedef {Record<string, any>} Reply */

/** Sends "change" whenever `phase` or `progress` does. */
export const python = Object.assign(new EventTarget(), {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  phase: "idle",
  progress: 0,
});

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, {request: {rules?: string}, resolve: (reply: Reply) => void}>} */
const waiting = new Map();
let asked = 0;

/** @param {Partial<Pick<typeof python, "phase" | "progress">>} news */
function announce(news) {
  Object.assign(python, news).dispatchEvent(new Event("change"));
}

/** @param {string} [path] */
const rulesAt = (path) => path && new URL(path, root).href;

/** Starts Python unasked, unless the reader is saving data or the last try failed. */
export function warmUp() {
  if (python.phase === "idle" && !navigator.connection?.saveData) start();
}

export function start() {
  if (worker) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = () => stop("failed");
  worker.postMessage({ runtime: new URL(page().runtime, root).href });
  for (const [id, { request }] of waiting) {
    // Requests about another game are dropped, as its rules may be what failed to load.
    if (request.rules === rulesAt(page().rules)) worker.postMessage({ id, request });
    else receive({ id, reply: { error: phrase("The calculators failed to load.") } });
  }
  announce({ phase: "loading", progress: 0 });
}

/** @param {"idle" | "loading" | "failed"} phase */
function stop(phase) {
  worker?.terminate();
  worker = undefined;
  announce({ phase });
}

/** @param {{id: number, reply?: Reply, progress?: number, ready?: true, failed?: string, died?: string}} message */
function receive({ id, reply, progress, ready, failed, died }) {
  if (progress) announce({ progress });
  if (ready) announce({ phase: "ready" });
  if (failed) {
    console.error(failed);
    stop("failed");
  }
  if (reply || died) {
    waiting.get(id)?.resolve(reply ?? { error: phrase("Something went wrong working that out.") });
    waiting.delete(id);
  }
  if (died) {
    console.error(died);
    stop("idle");
    start();
  }
}

// Chromium can lose the requests of a worker that is loading while one service worker takes over
// from another, and it would then load for ever. A first service worker does no such harm.
let hadServiceWorker = Boolean(navigator.serviceWorker?.controller);
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (hadServiceWorker && python.phase === "loading") {
    stop("loading");
    start();
  }
  hadServiceWorker = true;
});

/**
 * @param {Record<string, any>} request One of those that rules_core.browser answers.
 * @returns {Promise<Reply>}
 */
export function ask(request) {
  const { rules = page().rules } = request;
  const id = ++asked;
  const whole = { ...request, rules: rulesAt(rules) };
  return new Promise((resolve) => {
    waiting.set(id, { request: whole, resolve });
    worker?.postMessage({ id, request: whole });
    warmUp();
  });
}
