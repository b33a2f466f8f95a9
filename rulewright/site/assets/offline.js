// Has the game being read saved for offline use, and says in the page's footer whether it is.

import { onEveryPage } from "./navigation.js";
import { page, phrase, stamp } from "./page.js";
import { python } from "./python.js";
import { registered, reportFrom } from "./saved-copy.js";
import { Stored } from "./storage.js";
import { toast } from "./toast.js";
import { writeUnsavedPage } from "./unsaved-page.js";
import { offerAnyUpdate } from "./updates.js";

/** @typedef {import("./saved-copy.js").Report} Report */

/** The service worker's latest report. @type {Report | undefined} */
let report;

/** @param {string[]} groups */
function areSaved(...groups) {
  return groups.every((group) => report && group in report.saved);
}

/** @param {string[]} [save] */
async function askWorker(save) {
  const { active } = await navigator.serviceWorker.ready;
  if (!active) return;
  const latest = await reportFrom(active, save);
  if (active.state === "redundant") return;
  // The reader may go offline as soon as the footer allows it, so the footer is updated last.
  await writeUnsavedPage(latest).catch(console.warn);
  const wasBehind = report?.isBehind;
  report = latest;
  showInFooter();
  if (wasBehind && !latest.isBehind) offerAnyUpdate();
}

async function saveThisGame() {
  showInFooter();
  if (!report) await askWorker();
  // Saving waits for Python, so as not to slow it down. Its files are then in the browser's cache.
  if (python.phase === "loading") return;
  // Another build's worker would save other rules than these, and the footer would be wrong.
  if (!report?.isBehind && !report?.stamps.includes(stamp())) return;
  const { volume } = page();
  if (report?.isBehind || !areSaved("", volume)) await askWorker(["", volume]);
  if (python.phase === "ready" && !areSaved("runtime")) await askWorker(["runtime"]);
}

function showInFooter() {
  const line = document.querySelector("rules-offline");
  if (!line || !report || !page().game) return;
  const hasPages = areSaved("", page().volume);
  const isWhole = hasPages && areSaved("runtime") && !report.isBehind;
  line.toggleAttribute("data-ready", isWhole);
  if (isWhole) {
    line.textContent = phrase("This game now works offline.");
    toastOnce(line.textContent);
  } else if (!hasPages) {
    line.textContent = phrase("This game is not saved for offline use yet.");
  } else if (report.isBehind) {
    line.textContent = phrase("The latest rules are not saved. Offline, you will see older ones.");
  } else {
    line.textContent = phrase("These pages work offline. The calculators will too, once loaded.");
  }
}

/** @param {string} message */
function toastOnce(message) {
  const told = new Stored("offline");
  if (told.text) return;
  toast(message);
  told.text = "told";
}

async function checkAfresh() {
  await askWorker();
  await saveThisGame();
}

registered.then((registration) => {
  if (!registration) return;
  onEveryPage(saveThisGame);
  let { phase } = python;
  python.addEventListener("change", () => {
    if (phase !== python.phase) saveThisGame();
    phase = python.phase;
  });
  navigator.serviceWorker.addEventListener("controllerchange", checkAfresh);
  addEventListener("online", checkAfresh);
  document.addEventListener("visibilitychange", () => document.hidden || checkAfresh());
});
