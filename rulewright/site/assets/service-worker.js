// Saves the games that a reader opens, and serves them with no network.
//
// The saved copy is always whole groups of one build. Files are downloaded beside it, each under
// its hash, and become the copy only once all have arrived. So a save that is cut short changes
// nothing, and an update downloads only what has changed. A worker whose update has failed still
// takes over: it serves the network, and falls back on the older copy only when that is down.

/** @typedef {{hash: string, page?: string, exact?: boolean}} Listed As offline.py describes it. */
/** @typedef {{files: Record<string, Listed>, stamp?: string, title?: string}} Group */
/** @typedef {{keys: Record<string, string>, stamp?: string, title?: string}} SavedGroup */
/** @typedef {{build: string, groups: Record<string, SavedGroup>}} Copy */

/** The build fills this in. @type {{id: string, groups: Record<string, Group>}} */
const BUILD = { id: "", groups: {} };

const DOWNLOADS_AT_ONCE = 6;
/** After this long, an update that is still downloading counts as one that has failed. */
const UPDATE_PATIENCE_MS = 120_000;
/** After this long, a network that has not answered counts as one that is down. */
const NETWORK_PATIENCE_MS = 5_000;
const SECOND_TRY_MS = 3_000;
const STAMP = /rw-stamp\.[\w.-]+/;
const NAMED_AFTER_ITS_CONTENTS = /^assets\/(rulewright-|pyodide-|\w+\/\w+\.\w{8}\.min\.)/;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const COPY_KEY = `${scope}?copy`;
/** unsaved-page.js writes this page, as only a page knows the game's words. */
const UNSAVED_PAGE_KEY = `${scope}?unsaved`;

const openCache = () => caches.open(`rulewright:${scope}`);
const keysInCache = async () => new Set((await (await openCache()).keys()).map(({ url }) => url));
/** @param {string} path */
const urlOfFile = (path) => scope + path.split("/").map(encodeURIComponent).join("/");
/** @type {(path: string, version: string) => string} */
const keyOf = (path, version) => new URL(`${urlOfFile(path)}?v=${version}`).href;
/** @param {string} address */
const fileAt = (address) => decodeURIComponent(address.slice(scope.length).split(/[?#]/)[0]);
/** A folder and its index.html are one page, whichever the site's links name. @param {string} path */
const withoutIndex = (path) => path.replace(/(^|\/)index\.html$/, "$1");
/** @type {(milliseconds: number) => Promise<undefined>} */
const delay = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// Downloading

/**
 * Where a file of this build is in the cache, if it is. One that the host has altered is under the
 * build's id, because nothing shows whether it would serve for another build.
 *
 * @param {string} path
 * @param {Listed} file
 * @param {Set<string>} keys
 */
function keyAmong(path, file, keys) {
  return [keyOf(path, file.hash), keyOf(path, BUILD.id)].find((key) => keys.has(key));
}

/** Downloads what the cache lacks of these groups, as far as it can. @param {string[]} names */
async function downloadGroups(names) {
  const keys = await keysInCache();
  const missing = names.flatMap((name) => {
    const { files = {}, stamp = "" } = BUILD.groups[name] ?? {};
    const lacking = Object.entries(files).filter(([path, file]) => !keyAmong(path, file, keys));
    return lacking.map(([path, file]) => ({ path, file, stamp }));
  });
  const downloadSome = async () => {
    for (let next = missing.pop(); next; next = missing.pop()) {
      const { path, file, stamp } = next;
      if (file.page) await downloadPage(path, file, stamp);
      else if (!(await copyIfMoved(path, file, keys))) await downloadFile(path, file);
    }
  };
  const results = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, downloadSome));
  for (const result of results) if (result.status === "rejected") console.warn(result.reason);
}

/**
 * A change to one script renames the folder of them all, so a file may be here under another path.
 *
 * @param {string} path
 * @param {Listed} file
 * @param {Set<string>} keys
 * @returns {Promise<boolean>} Whether it was.
 */
async function copyIfMoved(path, file, keys) {
  const key = keyOf(path, file.hash);
  const nameAndHash = key.slice(key.lastIndexOf("/"));
  const earlier = [...keys].find((each) => each.endsWith(nameAndHash));
  const cache = await openCache();
  const response = earlier && (await cache.match(earlier));
  if (response) await cache.put(key, response);
  return Boolean(response);
}

/** @type {(path: string, file: Listed, stamp: string) => Promise<void>} */
async function downloadPage(path, file, stamp) {
  const response = await fetch(urlOfFile(path), { cache: "no-cache" });
  const text = await response.text();
  if (!response.ok || text.match(STAMP)?.[0] !== stamp || !text.includes(String(file.page))) {
    throw new Error(`The host did not send this build's page at ${urlOfFile(path)}.`);
  }
  await (await openCache()).put(keyOf(path, file.hash), withBody(response, text));
}

/** @type {(path: string, file: Listed, mode?: RequestCache) => Promise<void>} */
async function downloadFile(path, file, mode = "default") {
  const cache = await openCache();
  const response = await fetch(urlOfFile(path), { cache: mode });
  const body = await response.arrayBuffer();
  if (response.ok && (await digest(body)) === file.hash) {
    return cache.put(keyOf(path, file.hash), withBody(response, body));
  }
  // The browser's own cache may have answered, with an older file.
  if (mode !== "reload") return downloadFile(path, file, "reload");
  const isAbsent = response.status === 404 || STAMP.test(new TextDecoder().decode(body));
  if (file.exact || !(response.ok || isAbsent)) {
    throw new Error(`The host did not send this build's ${urlOfFile(path)}.`);
  }
  // A picture that the host has dropped is as missing online as off, so the save goes on.
  const kept = isAbsent ? new Response(null, { status: 404 }) : withBody(response, body);
  return cache.put(keyOf(path, BUILD.id), kept);
}

/** As digest.py gives it. @param {ArrayBuffer} bytes */
async function digest(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const base64 = btoa(String.fromCharCode(...hash));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * A copy of a response with another body, and no trace of any redirect or compression. A browser
 * won't show a saved page that was redirected.
 *
 * @param {Response} response
 * @param {BodyInit} body
 */
function withBody(response, body) {
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  return new Response(body, { headers });
}

// The saved copy

/** @returns {Promise<Copy>} */
async function readCopy() {
  const stored = await (await openCache()).match(COPY_KEY);
  return stored ? stored.json() : copyOfFirstRelease();
}

/** Release 0.1 kept no list: only its files, and a mark for each group. @returns {Promise<Copy>} */
async function copyOfFirstRelease() {
  /** @type {Copy} */
  const copy = { build: "", groups: {} };
  /** @type {Record<string, string>} */
  const keys = {};
  for (const key of await keysInCache()) {
    const query = new URL(key).searchParams;
    const name = query.get("kept");
    if (name !== null) copy.groups[name] = { keys };
    // The oldest comes first, and any other is from an update.
    else if (query.has("v")) keys[fileAt(key)] ??= key;
  }
  return copy;
}

/**
 * @param {string[]} names
 * @returns {Promise<Copy | undefined>} This build's copy of those groups, if it has all arrived.
 */
async function downloadedCopy(names) {
  const inCache = await keysInCache();
  /** @type {Copy} */
  const copy = { build: BUILD.id, groups: {} };
  for (const name of names.filter((name) => name in BUILD.groups)) {
    const { files, stamp, title } = BUILD.groups[name];
    copy.groups[name] = { keys: {}, stamp, title };
    for (const [path, file] of Object.entries(files)) {
      const key = keyAmong(path, file, inCache);
      if (!key) return;
      copy.groups[name].keys[path] = key;
    }
  }
  return copy;
}

/** Moves the copy to this build, with these groups added, if it can. @param {string[]} added */
async function commit(added) {
  const before = await readCopy();
  const after = (await downloadedCopy([...Object.keys(before.groups), ...added])) ?? before;
  await (await openCache()).put(COPY_KEY, new Response(JSON.stringify(after)));
  served = undefined;
  if (after.build !== before.build) await forgetOtherBuilds();
}

async function forgetOtherBuilds() {
  // A later worker's downloads would be among them, and it will clear up in its turn.
  if (worker.registration.installing || worker.registration.waiting) return;
  const keys = await keysInCache();
  const files = Object.values(BUILD.groups).flatMap((group) => Object.entries(group.files));
  const ours = files.map(([path, file]) => keyAmong(path, file, keys) ?? "");
  for (const key of [...ours, COPY_KEY, UNSAVED_PAGE_KEY]) keys.delete(key);
  const cache = await openCache();
  for (const key of keys) await cache.delete(key);
}

let lastChange = Promise.resolve();

/** Two tabs may save at once, so changes to the copy take turns. @param {() => Promise<void>} change */
function inTurn(change) {
  lastChange = lastChange.then(change).catch(console.warn);
  return lastChange;
}

/** Adds groups to the copy, and finishes any update that has failed. @param {string[]} names */
async function save(names) {
  await downloadGroups([...new Set([...Object.keys((await readCopy()).groups), ...names])]);
  await commit(names);
}

/** Whether this worker holds a whole update to something that the reader has saved. */
async function hasUpdate() {
  const saved = await readCopy();
  const ours = await downloadedCopy(Object.keys(saved.groups));
  return ours !== undefined && JSON.stringify(ours.groups) !== JSON.stringify(saved.groups);
}

/** What a page is told. saved-copy.js describes it. */
async function report() {
  const [copy, inCache] = await Promise.all([readCopy(), keysInCache()]);
  const groups = Object.entries(copy.groups);
  // A browser may drop files, so each is looked for.
  const whole = groups.filter(([, { keys }]) =>
    Object.values(keys).every((key) => inCache.has(key)),
  );
  return {
    saved: Object.fromEntries(whole.map(([name, { title }]) => [name, { title }])),
    stamps: Object.values(BUILD.groups).map(({ stamp }) => stamp),
    isBehind: groups.length > 0 && copy.build !== BUILD.id,
    hasUpdate: await hasUpdate(),
  };
}

// Serving

/** The copy, arranged for looking files up. @type {ReturnType<typeof arrangeCopy> | undefined} */
let served;

async function arrangeCopy() {
  const copy = await readCopy();
  const files = Object.values(copy.groups).flatMap(({ keys, stamp }) =>
    Object.entries(keys).map(([path, key]) => ({ path: withoutIndex(path), key, stamp })),
  );
  // Hosts also answer in small letters and without ".html", and readers keep those addresses.
  const byPath = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  for (const file of files) byPath.set(file.path, file);
  /** @param {string} path */
  const find = (path) =>
    [path, path.toLowerCase(), `${path.toLowerCase()}.html`]
      .map((each) => byPath.get(each))
      .find(Boolean);
  return { isCurrent: copy.build === BUILD.id, find };
}

/**
 * The saved answer to a request, and whether it is as good as the network's.
 *
 * @param {Request} request
 * @returns {Promise<{response: Response, isCurrent: boolean} | undefined>}
 */
async function savedAnswer(request) {
  const cache = await openCache();
  const url = new URL(request.url);
  const path = withoutIndex(fileAt(request.url));
  // A page asks for its data by hash, which holds whichever build the page came from.
  const hash = path.endsWith(".json") && url.searchParams.get("v");
  if (hash) {
    const response = await cache.match(keyOf(path, hash));
    return response && { response, isCurrent: true };
  }
  served ??= arrangeCopy();
  const { isCurrent, find } = await served;
  const file = find(path);
  if (!file && find(`${path}/`)) {
    url.pathname += "/";
    return { response: Response.redirect(url), isCurrent };
  }
  const response = file && (await cache.match(file.key));
  if (!file || !response?.ok) return;
  const isPage = /(^|\/|\.html)$/.test(file.path);
  return {
    response: isPage && file.stamp ? await restamped(response, file.stamp) : response,
    isCurrent: isCurrent || NAMED_AFTER_ITS_CONTENTS.test(path),
  };
}

/** A page that an update did not change still bears the stamp that it was downloaded with. */
async function restamped(/** @type {Response} */ response, /** @type {string} */ stamp) {
  const text = await response.clone().text();
  return STAMP.test(text) ? withBody(response, text.replace(STAMP, stamp)) : response;
}

/** @param {Request} request */
async function answer(request) {
  // Storage that is broken must not take the site with it.
  const saved = await savedAnswer(request).catch(() => undefined);
  if (saved?.isCurrent) return saved.response;
  const online = fetch(request).catch(() => undefined);
  if (saved) {
    const response = await Promise.race([online, delay(NETWORK_PATIENCE_MS)]);
    return response && response.status < 500 ? response : saved.response;
  }
  const response = await online;
  if (response || request.mode !== "navigate") return response ?? Response.error();
  return (await (await openCache()).match(UNSAVED_PAGE_KEY)) ?? Response.error();
}

// The worker's life

/** A whole update waits for the reader to tap Update. Any other worker takes over at once. */
async function install() {
  const names = Object.keys((await readCopy()).groups);
  await Promise.race([downloadGroups(names), delay(UPDATE_PATIENCE_MS)]);
  if (!(await hasUpdate())) takeOverUnasked();
}

function takeOverUnasked() {
  worker.skipWaiting();
  // Chromium ignores the first call if a request reaches the old worker just as that is stopping.
  setTimeout(() => worker.skipWaiting(), SECOND_TRY_MS);
}

/** The reader has tapped Update, so every tab moves to this build. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  for (const tab of tabs) if (tab.url.startsWith(scope)) tab.postMessage({ takingOver: true });
  await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install().catch(takeOverUnasked)));

worker.addEventListener("activate", (event) =>
  event.waitUntil(inTurn(() => commit([])).then(() => worker.clients.claim())),
);

worker.addEventListener("message", (event) => {
  // Pages of release 0.1 send this message too, so its form must not change.
  if (event.data.update) return event.waitUntil(takeOver());
  const done = event.data.save ? inTurn(() => save(event.data.save)) : Promise.resolve();
  event.waitUntil(done.then(report).then((state) => event.ports[0]?.postMessage(state)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(scope)) event.respondWith(answer(request));
});
