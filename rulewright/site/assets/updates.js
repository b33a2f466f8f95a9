// Looks for a newer build than the one being read, and offers it.

import { isOutdated, reloadIfOutdated } from "./one-build.js";
import { phrase, stamp } from "./page.js";
import { python } from "./python.js";
import { registered, reportFrom, workerAddress } from "./saved-copy.js";
import { offerUpdate } from "./update-offer.js";

const MINUTES_BETWEEN_CHECKS = 10;

async function update() {
  const waiting = (await registered)?.waiting;
  if (waiting) waiting.postMessage({ update: true });
  else location.reload();
}

/** Offers an update if there is a newer build, and says so if it could not be saved. */
export async function offerAnyUpdate() {
  const { waiting, active } = (await registered) ?? {};
  const newest = active && (waiting ?? active);
  const report = newest && newest.state !== "activating" ? await reportFrom(newest) : undefined;
  if (waiting && report?.hasUpdate) return offerUpdate(update);
  if (report?.isBehind && !report.stamps.includes(stamp())) {
    offerUpdate(update, phrase("These rules are out of date, and the update could not be saved."));
  } else if (!waiting && (await isOutdated())) {
    offerUpdate(update);
  }
}

/** Whether the host answers, but no longer with a service worker, as when a site has moved. */
async function isWorkerGone() {
  try {
    const response = await fetch(workerAddress, { cache: "no-store", redirect: "manual" });
    const isPage = response.ok && response.headers.get("Content-Type")?.includes("html");
    return isPage || response.type === "opaqueredirect" || [404, 410].includes(response.status);
  } catch {
    return false;
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function lookForNewWorker(registration) {
  try {
    await registration.update();
  } catch {
    if (!navigator.serviceWorker.controller || !(await isWorkerGone())) return;
    // The saved copy may be the only one left, so it serves until the reader says otherwise.
    offerUpdate(
      () => registration.unregister().then(() => location.reload()),
      phrase("The site has changed or moved, so these saved rules may be out of date."),
    );
  }
}

async function checkForUpdate() {
  if (document.hidden) return;
  offerAnyUpdate();
  const registration = await registered;
  if (registration?.active) lookForNewWorker(registration);
}

/** @param {ServiceWorkerRegistration} registration */
function followWorkers(registration) {
  const follow = () => {
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    worker?.addEventListener("statechange", offerAnyUpdate);
  };
  registration.addEventListener("updatefound", follow);
  follow();
  navigator.serviceWorker.onmessage = ({ data, source }) => {
    if (!data?.takingOver || !(source instanceof ServiceWorker)) return;
    const reloadOnceActive = () => source.state === "activated" && location.reload();
    source.addEventListener("statechange", reloadOnceActive);
    reloadOnceActive();
  };
}

registered.then((registration) => registration && followWorkers(registration));
// Moving between pages loads no document, so the browser would not look by itself.
document.addEventListener("visibilitychange", checkForUpdate);
addEventListener("online", checkForUpdate);
setInterval(checkForUpdate, MINUTES_BETWEEN_CHECKS * 60_000);
checkForUpdate();

// The host keeps no earlier build's rules or scripts, so an outdated page can't start Python.
python.addEventListener("change", () => python.phase === "failed" && reloadIfOutdated());
