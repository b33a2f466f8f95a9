// Talks to the service worker, which holds the reader's saved copy of the site.

import { root } from "./page.js";

/**
 * @typedef {object} Report
 * @property {Record<string, {title?: string}>} saved The groups of files that are saved whole:
 *   each game by its folder, "runtime", and "" for the rest.
 * @property {string[]} stamps Those of the worker's own build.
 * @property {boolean} isBehind Whether the copy is of an earlier build than the worker's.
 * @property {boolean} hasUpdate Whether the worker has all of a newer version of the copy.
 */

export const workerAddress = new URL("service-worker.js", root);

async function register() {
  // A saved copy would hide the author's edits from the preview.
  if (document.querySelector("script[data-preview]")) return;
  try {
    return await navigator.serviceWorker?.register(workerAddress);
  } catch (error) {
    console.warn(error);
  }
}

/** Gives nothing if the site or the browser has no service worker. */
export const registered = register();

/**
 * @param {ServiceWorker} worker
 * @param {string[]} [save] Groups to save first. The report says whether that worked.
 * @returns {Promise<Report>} It never settles if the browser stops the worker meanwhile.
 */
export function reportFrom(worker, save) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ save }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
