// Keeps all that is on the screen to one build of the rules.
//
// Every page bears its game's stamp. Whatever fetches more for a page takes only what matches that
// stamp, and calls `reloadIfOutdated` if it can't have that, as a newer build is the likely cause.

import { onEveryPage } from "./navigation.js";
import { phrase, root, stamp } from "./page.js";
import { toast } from "./toast.js";
import { offerUpdate } from "./update-offer.js";

const STAMP = /rw-stamp\.[\w.-]+/;
const RELOADED_FROM = `rulewright:${root.pathname}:reloaded-from`;

/** After Back, the address bar moves on before the next page arrives, so the page's own address is kept. */
let shown = { address: location.pathname, stamp: stamp() };
let isReloading = false;

/** @param {string} html */
export function stampIn(html) {
  return html.match(STAMP)?.[0];
}

/** Whether the site now has another build at this page's address. False if it can't be asked. */
export async function isOutdated() {
  const asked = shown;
  try {
    const response = await fetch(location.origin + asked.address, { cache: "no-cache" });
    const latest = stampIn(await response.text());
    // A page with no stamp may be a network's login page, which says nothing of the rules.
    const differs = response.ok && latest !== undefined && latest !== asked.stamp;
    // An author's own 404.html has the stamp of its build, and may be the page that is being read.
    const isGone = response.status === 404 && latest !== asked.stamp;
    return asked === shown && (differs || isGone);
  } catch {
    return false;
  }
}

/** Reloads an outdated page, and then never settles, so that the caller shows nothing more. */
export async function reloadIfOutdated() {
  if (!(await isOutdated())) return;
  if (!isReloading && !noteReload()) return offerUpdate(() => location.reload());
  if (!isReloading) location.reload();
  isReloading = true;
  await new Promise(() => {});
}

/** Whether a reload may help. A host's caches can disagree, and must not reload a page for ever. */
function noteReload() {
  const from = `${shown.address} ${shown.stamp}`;
  try {
    if (sessionStorage.getItem(RELOADED_FROM) === from) return false;
    sessionStorage.setItem(RELOADED_FROM, from);
    return true;
  } catch {
    return false;
  }
}

/** Tells the reader why the page has just reloaded, if `reloadIfOutdated` did that. */
function explainReload() {
  try {
    const from = sessionStorage.getItem(RELOADED_FROM);
    if (!from || from.endsWith(shown.stamp)) return;
    sessionStorage.removeItem(RELOADED_FROM);
    toast(phrase("These rules have just been updated."));
  } catch {
    // Where storage is blocked, the reader is offered the update and there is no such reload.
  }
}

explainReload();
onEveryPage(() => {
  shown = { address: location.pathname, stamp: stamp() };
});
