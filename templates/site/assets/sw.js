// Keeps one whole build for when there is no signal. The network comes first, so no number is stale while there is one.
// The build puts BUILD above this: its stamp, each game's version, and a stamp for each file.

const ROOT = self.registration.scope;
// Several sites may share a host, and so its caches.
const FAMILY = `armsbook ${ROOT} `;
const CACHE = FAMILY + BUILD.stamp;
const STAMPS = `${ROOT}.stamps`;
const PATIENCE = 2500;
// Pages that came from the copy. What they load comes from it too, without another wait.
const pagesFromCopy = new Set();

self.addEventListener("install", (event) => event.waitUntil(keepCopy().then(() => self.skipWaiting())));

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event));
});

async function keepCopy() {
  const [name] = await earlierCaches();
  const earlier = name && (await caches.open(name));
  const stamps = (await (await earlier?.match(STAMPS))?.json()) ?? {};
  const cache = await caches.open(CACHE);
  const keep = async (path) => {
    const unchanged = path in stamps && stamps[path] === BUILD.files[path];
    const response = (unchanged && (await earlier.match(ROOT + path))) || (await download(ROOT + path));
    await cache.put(ROOT + path, response);
  };
  await Promise.all(Object.keys(BUILD.files).map(keep));
  // The theme names its own files, so they are read from the home page.
  const home = await (await cache.match(`${ROOT}index.html`)).text();
  const theme = home.match(/assets\/(?:javascripts|stylesheets)\/[\w./-]+\.(?:js|css)/g) ?? [];
  await Promise.all(theme.map(keep));
  // Zensical names the search index differently from MkDocs.
  await keep("search/search_index.json").catch(() => keep("search.json"));
  await cache.put(STAMPS, new Response(JSON.stringify(BUILD.files)));
}

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  // A host may redirect page.html to page, and a browser refuses a redirected copy as a page.
  return response.redirected ? new Response(response.body, response) : response;
}

async function earlierCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
}

async function takeOver() {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await self.clients.claim();
  for (const client of await self.clients.matchAll()) client.postMessage({ versions: BUILD.versions });
}

async function answer({ request, clientId, resultingClientId }) {
  const isPage = request.mode === "navigate";
  const copy = await copyOf(request.url);
  if (!copy) return fetch(request);
  if (!isPage && pagesFromCopy.has(clientId)) return copy;
  const fresh = fetch(new Request(request, { cache: "no-cache" })).catch(() => null);
  const response = await Promise.race([fresh, new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);
  if (response && response.status < 500) return response;
  if (isPage) pagesFromCopy.add(resultingClientId);
  return copy;
}

async function copyOf(url) {
  const path = url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const cache = await caches.open(CACHE);
  return (await cache.match(path)) ?? cache.match(`${path}.html`);
}
