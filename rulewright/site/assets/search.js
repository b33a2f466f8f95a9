// The search box, over the game being read and nothing else.

import { addressOf } from "./addresses.js";
import { fetchData } from "./data.js";
import { all, iconButton, make, on } from "./dom.js";
import { reloadIfOutdated } from "./one-build.js";
import { page, phrase, root } from "./page.js";
import { rank } from "./ranking.js";

const SHOWN = 30;
const EXCERPT = 140;

/** @typedef {import("./ranking.js").SearchRecord} SearchRecord */

/** @type {Map<string, SearchRecord[]>} */
const indexes = new Map();

async function records() {
  const { search } = page();
  const known = indexes.get(search) ?? (await (await fetchData(new URL(search, root))).json());
  indexes.set(search, known);
  return known;
}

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

  const update = async () => {
    try {
      const found = rank(await records(), box.value);
      list.replaceChildren(...found.slice(0, SHOWN).map((record) => result(record, box.value)));
      status.textContent = box.value.trim()
        ? phrase("Found: {count}", { count: found.length })
        : "";
    } catch {
      await reloadIfOutdated();
      status.textContent = phrase("Search failed to load. Check your connection, and type again.");
    }
  };
  box.oninput = update;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await update();
    list.querySelector("a")?.click();
  };
  dialog.onkeydown = (event) => {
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
 * @param {SearchRecord} record
 * @param {string} query
 */
function result([title, , path, context, text], query) {
  const [word] = query.trim().toLowerCase().split(/\s+/);
  const at = text.toLowerCase().indexOf(word);
  const from = at < EXCERPT / 2 ? 0 : text.lastIndexOf(" ", at - EXCERPT / 4) + 1;
  const excerpt =
    at < 0
      ? [text.slice(0, EXCERPT)]
      : [
          (from ? "… " : "") + text.slice(from, at),
          make("mark", {}, text.slice(at, at + word.length)),
          text.slice(at + word.length, from + EXCERPT),
        ];
  const parts = [
    make("b", {}, title),
    " ",
    make("small", {}, context),
    make("span", {}, ...excerpt),
  ];
  return make("li", {}, make("a", { href: addressOf(path).href }, ...parts));
}

on(document, "click", "[data-search]", open);
document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (event.key !== "/" || typing) return;
  event.preventDefault();
  open();
});
