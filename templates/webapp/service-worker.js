// Keeps the app for use offline, and serves the site that a page has built, by asking that page for each file.
// assemble.py puts APP above this.
/* global APP */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// @ts-expect-error APP is not declared in this file.
const { stamp, files, packs } = /** @type {{stamp: string, files: string[], packs: string[]}} */ (APP);
const ROOT = worker.registration.scope;
// Several sites may share a host, and so its caches. page/packs.mjs fills the second.
const FAMILY = `armsbook-app ${ROOT} `;
const PACKS = `armsbook-packs ${ROOT}`;
const PATIENCE = 2500;
/** @type {Record<string, string>} */
const TYPES = {
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  txt: "text/plain; charset=utf-8",
  json: "application/json",
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
  pdf: "application/pdf",
};
const POLICY = "default-src 'self' 'unsafe-inline' data: blob:; form-action 'self'";
// The site would otherwise ask the real host for its own service worker, and outlive Forget it in a tab of its own.
const PRELUDE = `<script>
  delete Navigator.prototype.serviceWorker;
  new BroadcastChannel(${JSON.stringify(`armsbook ${new URL(ROOT).pathname}`)}).onmessage = () => location.replace("about:blank");
</script>`;

worker.addEventListener("install", (event) => event.waitUntil(keepCopy().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder().then(() => worker.clients.claim())));

// A page asks for its own id, which is part of its site's address.
worker.addEventListener("message", (event) => event.ports[0]?.postMessage(/** @type {Client} */ (event.source).id));

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const path = url.slice(ROOT.length).replace(/[?#].*/, "").replace(/(^|\/)$/, "$1index.html");
  if (path.startsWith("preview/")) event.respondWith(previewed(path));
  else if (files.includes(path)) event.respondWith(kept(path));
});

async function keepCopy() {
  const cache = await caches.open(FAMILY + stamp);
  const keep = async (/** @type {string} */ path) => {
    const response = await fetch(ROOT + path, { cache: path.endsWith(".html") ? "no-cache" : "default" });
    if (!response.ok) throw new Error(`${path} gave ${response.status}`);
    // A host may redirect index.html to its folder, and a browser refuses a redirected copy as a page.
    await cache.put(ROOT + path, new Response(response.body, response));
  };
  await Promise.all(files.map(keep));
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + stamp);
  const cache = await caches.open(PACKS);
  const unused = (await cache.keys()).filter(({ url }) => !packs.includes(url.slice(ROOT.length)));
  await Promise.all([...older.map((name) => caches.delete(name)), ...unused.map((piece) => cache.delete(piece))]);
}

/**
 * A page comes from the network if that answers soon, which is how a new version arrives. No other file ever changes.
 * @param {string} path
 */
async function kept(path) {
  const copy = await caches.match(ROOT + path, { cacheName: FAMILY + stamp });
  if (copy && !path.endsWith(".html")) return copy;
  const fresh = fetch(ROOT + path, { cache: "no-cache" }).then((it) => new Response(it.body, it));
  if (!copy) return fresh;
  const late = new Promise((giveUp) => setTimeout(giveUp, PATIENCE));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response?.ok ? response : copy;
}

/** @param {string} path */
async function previewed(path) {
  const [, id, ...parts] = path.split("/");
  const name = decodeURIComponent(parts.join("/"));
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const page = pages.find((it) => it.id === id);
  /** @type {Bytes | undefined} */
  const bytes = await new Promise((answer) => {
    if (!page) return answer(undefined);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answer(data);
    page.postMessage(name, [port2]);
  });
  if (!bytes) {
    const gone = page ? "The site no longer has this page." : "This preview ended when the Armsbook page was closed.";
    return new Response(gone, { status: 404, headers: { "content-type": TYPES.txt } });
  }
  const ending = name.slice(name.lastIndexOf(".") + 1);
  const headers = { "content-type": TYPES[ending] ?? "application/octet-stream" };
  if (ending !== "html") return new Response(bytes, { headers });
  const html = new TextDecoder().decode(bytes).replace("<head>", `<head>${PRELUDE}`);
  return new Response(html, { headers: { ...headers, "content-security-policy": POLICY } });
}
