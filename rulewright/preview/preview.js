// Reloads a previewed page when its site has changed. The preview's server adds this to each page.

const { preview: version, wait } = /** @type {HTMLElement} */ (document.currentScript).dataset;
const MILLISECONDS_BETWEEN_TRIES = 1000;

/** @type {AbortController | undefined} */
let waiting;

/** The server answers when it has another version, or after a while with the same one. */
async function waitForChange() {
  waiting?.abort();
  // A browser allows few connections to one server, so a hidden tab gives its own up.
  if (document.hidden) return;
  waiting = new AbortController();
  const { signal } = waiting;
  while (!signal.aborted) {
    try {
      const reply = await fetch(`${wait}?${version}`, { signal });
      if (reply.ok && (await reply.text()) !== version) return location.reload();
      if (reply.ok) continue;
    } catch {
      // The server has stopped, and may start again.
    }
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_TRIES));
  }
}

document.addEventListener("visibilitychange", waitForChange);
waitForChange();
