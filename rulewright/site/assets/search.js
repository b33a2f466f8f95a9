// The search box: over the game being read and nothing else or, outside every game, over them all.

import { addressOf } from "./addresses.js";
import { all, iconButton, make, on } from "./dom.js";
import { excerpt, markedName } from "./excerpts.js";
import { reloadIfOutdated } from "./one-build.js";
import { page, phrase } from "./page.js";
import { best } from "./ranking.js";
import { indexOf, indexOfGame } from "./search-index.js";

const SHOWN = 30;
/** How long Enter waits for games that have not arrived, before it takes the best of the rest. */
const PATIENCE_MS = 10_000;

/** @typedef {import("./search-index.js").Findable} Findable */
/** @typedef {{index: import("./ranking.js").Index<Findable>, game: string}} Searched */

function open() {
  if (document.querySelector(".rw-search")) return;
  const label = phrase("Search {what}", {
    what: document.querySelector(".rw-brand")?.textContent ?? "",
  });
  const box = make("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    enterkeyhint: "go",
  });
  const status = make("p", { class: "rw-hint", role: "status" });
  const list = make("ol");
  const close = iconButton("close", phrase("Close"), () => dialog.close());
  const form = make("form", {}, box, close);
  const dialog = make("dialog", { class: "rw-search", "aria-label": label }, form, status, list);

  /** @type {Searched[]} */
  const games = [];
  /** @type {string[]} */
  const unreached = [];
  const update = async () => {
    try {
      const index = await indexOf();
      const found = search([{ index, game: "" }, ...games.filter(Boolean)], box.value);
      list.replaceChildren(...found.slice(0, SHOWN).map(result));
      status.textContent = box.value.trim() ? summary(found.length, unreached) : "";
    } catch {
      await reloadIfOutdated();
      status.textContent = phrase("Search failed to load. Check your connection, and type again.");
    }
  };
  // Each game's results join the list as it arrives.
  const arrivals = (page().games ?? []).map(async ([path, game], place) => {
    try {
      games[place] = { index: await indexOfGame(path), game };
    } catch {
      unreached.push(game);
    }
    // A reader who has moved down to a result keeps their place.
    const chosen = list.querySelector("a:focus")?.getAttribute("href");
    if (box.value) await update();
    const links = all(list, "a");
    links.find((link) => link.getAttribute("href") === chosen)?.focus();
  });
  box.oninput = update;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await Promise.race([
      Promise.all(arrivals),
      new Promise((done) => setTimeout(done, PATIENCE_MS)),
    ]);
    await update();
    if (dialog.isConnected) list.querySelector("a")?.click();
  };
  dialog.onkeydown = (event) => {
    // These keys choose among a Japanese or Chinese keyboard's spellings.
    if (event.isComposing) return;
    if (event.key === "Escape") dialog.close(); // A search box would only empty itself.
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [box, ...all(list, "a")];
    stops[stops.findIndex((stop) => stop.matches(":focus")) + step]?.focus();
  };
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  update();
}

/**
 * @param {Searched[]} searched
 * @param {string} query
 */
function search(searched, query) {
  const matches = searched.flatMap(({ index, game }) =>
    index.matches(query).map((match) => ({ ...match, game, vocabulary: index.vocabulary })),
  );
  // A game's first page is both in the site's index and in its own.
  const homes = new Set(page().games?.map(([path]) => path));
  const seen = new Set();
  return best(matches).filter(({ item: { path } }) => {
    const isRepeat = homes.has(path) && seen.has(path);
    seen.add(path);
    return !isRepeat;
  });
}

/** @type {(count: number, unreached: string[]) => string} */
function summary(count, unreached) {
  const found = phrase("Found: {count}", { count });
  if (!unreached.length) return found;
  return `${found} · ${phrase("Could not search {what}", { what: unreached.join(", ") })}`;
}

/** @param {ReturnType<typeof search>[number]} match */
function result(match) {
  const { item, name, terms, vocabulary, isGuess, game } = match;
  const mark = (/** @type {string} */ text) => markedName(text, terms, vocabulary, isGuess);
  const where = [game, item.context].filter(Boolean).join(" · ");
  const alias = name && name !== item.title ? [where && " · ", ...mark(name)] : [];
  const parts = [
    make("b", { dir: "auto" }, ...mark(item.title)),
    " ",
    make("small", { dir: "auto" }, where, ...alias),
    make("span", { dir: "auto" }, ...excerpt(match)),
  ];
  return make("li", {}, make("a", { href: addressOf(item.path).href }, ...parts));
}

on(document, "click", "[data-search]", open);
document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (event.key !== "/" || typing) return;
  event.preventDefault();
  open();
});
