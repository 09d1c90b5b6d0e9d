// What this browser keeps between visits: the last workbook, its print choices, the print records, and the site's own.

/** @typedef {{source: Source, flags: Record<string, string>, records: Records}} Kept */

// Several copies of the app may share a host. The service worker has the site's pages listen to this channel too.
const NAME = `armsbook ${new URL("..", import.meta.url).pathname}`;
const otherTabs = new BroadcastChannel(NAME);

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  const transaction = (await database).transaction("kept", mode);
  const request = ask(transaction.objectStore("kept"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

/**
 * @template {keyof Kept} Key
 * @param {Key} key
 * @returns {Promise<Kept[Key] | undefined>}
 */
export const recall = (key) => transact("readonly", (store) => store.get(key)).catch(() => undefined);

/**
 * False if the browser will not keep it.
 * @template {keyof Kept} Key
 * @param {Key} key
 * @param {Kept[Key]} value
 */
export const keep = (key, value) => transact("readwrite", (store) => store.put(value, key)).then(() => true, () => false);

/** The keys under which the site keeps its fights, rolls and choices. They may name secrets. */
function siteKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("armsbook."));
  } catch {
    return [];
  }
}

/** The games that have a saved fight. */
export const gamesFought = () => [...new Set(siteKeys().flatMap((key) => /\.fight\.(?!real$)([^.]+)$/.exec(key)?.[1] ?? []))];

function clear() {
  for (const key of siteKeys()) localStorage.removeItem(key);
  return transact("readwrite", (store) => store.clear()).catch(() => {});
}

export function forgetAll() {
  otherTabs.postMessage("Forget it");
  return clear();
}

/** @param {() => void} letGo Called when another tab has forgotten, so that this one keeps nothing again. */
export function onForgotten(letGo) {
  otherTabs.onmessage = () => {
    letGo();
    // It may have kept something while the word was on its way.
    clear();
  };
}

/** @type {Promise<boolean> | undefined} */
let promised;

/** Whether the browser promises not to erase all this. Some ask the user, so it is asked once a visit. */
export const askToKeep = () => (promised ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false));
