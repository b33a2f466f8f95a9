// The page that the service worker shows, with no network, in place of one that is not saved.

import { addressOf } from "./addresses.js";
import { make } from "./dom.js";
import { phrase, root } from "./page.js";

const STYLE = `
  :root { color-scheme: light dark; font: 1.1rem/1.5 Georgia, serif; }
  main { max-width: 30rem; margin: 12vh auto; padding: 1rem; overflow-wrap: anywhere; }
  h1 { line-height: 1.15; }
  a { display: inline-block; padding: 0.5rem 0; }
`;

/** @param {import("./saved-copy.js").Report["saved"]} saved */
function whatIsSaved(saved) {
  const games = Object.entries(saved).flatMap(([folder, { title }]) =>
    title ? [make("li", {}, make("a", { href: addressOf(folder).href }, title))] : [],
  );
  if (!games.length) return [make("p", {}, phrase("No game is saved on this device yet."))];
  const lead =
    "runtime" in saved
      ? phrase("These games are saved, without their PDFs:")
      : phrase("These games are saved, without their calculators or PDFs:");
  return [make("p", {}, lead), make("ul", {}, ...games)];
}

/**
 * Leaves the page in the worker's cache, in the words of the game being read. It is shown at any
 * address, so it needs nothing else from the site.
 *
 * @param {import("./saved-copy.js").Report} report
 */
export async function writeUnsavedPage({ saved }) {
  const title = phrase("Not saved for offline use");
  const head = make(
    "head",
    {},
    make("meta", { name: "viewport", content: "width=device-width,initial-scale=1" }),
    make("title", {}, title),
    make("style", {}, STYLE),
  );
  const main = make(
    "main",
    {},
    make("h1", {}, title),
    make("p", {}, phrase("This needs a connection, and the site can’t be reached.")),
    ...whatIsSaved(saved),
  );
  const html = make("html", { lang: document.documentElement.lang }, head, make("body", {}, main));
  const response = new Response(`<!doctype html>${html.outerHTML}`, {
    status: 503,
    headers: { "Content-Type": "text/html; charset=utf-8" },
  });
  const cache = await caches.open(`rulewright:${root.href}`);
  await cache.put(`${root.href}?unsaved`, response);
}
