// The ways in: a drop, a choice, a starter, a save in Excel, or the workbook of the last visit.
import { find, findA } from "./dom.mjs";
import { build, clearPage } from "./making.mjs";
import { forgetAll, gamesFought, onForgotten, recall } from "./memory.mjs";
import { follow, mayFollow } from "./saves.mjs";
import { TooMuch, fromDrop, fromFiles, fromHandles, fromStarter, goesBeside, hasWorkbook } from "./source.mjs";
import { showAlert } from "./status.mjs";

const fileInput = findA("#file", HTMLInputElement);
const folderInput = document.createElement("input");
Object.assign(folderInput, { type: "file", webkitdirectory: true });
/** @type {Source | null} */
let current = null;
let stopFollowing = () => {};
const lastVisit = Promise.all([recall("source"), recall("flags")]);
let isForgotten = false;

/** @param {Promise<Source>} reading */
async function take(reading) {
  let source;
  try {
    source = await reading;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const unreadable = "That could not be read. If it is in an email or a zip, save it to your computer first.";
    return showAlert(error instanceof TooMuch ? error.message : unreadable);
  }
  const kept = current ?? (isForgotten ? null : (await lastVisit)[0]);
  const mayBeSlip = source.kind === "starter" || !hasWorkbook(source);
  if (kept && goesBeside(source)) source = { ...kept, extras: { ...kept.extras, ...source.files } };
  else if (kept && kept.kind !== "starter" && mayBeSlip && !confirm(`Put ${source.name} in the place of ${kept.name}?`)) return;
  else if (kept?.name === source.name) source.extras = kept.extras;
  scrollTo(0, 0);
  use(source, current || isForgotten ? undefined : (await lastVisit)[1]);
}

/**
 * @param {Source} source
 * @param {Record<string, string>} [flags]
 */
async function use(source, flags) {
  stopFollowing();
  current = source;
  document.body.classList.add("has-workbook");
  find("#name").textContent = source.name;
  find("#choose span").textContent = "Choose another";
  build(source, flags);
  const following = await mayFollow(source).catch(() => false);
  if (current !== source) return;
  const read = `As it was on ${new Date(source.readAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}.`;
  const chooseAgain = () => (source.kind === "folder" ? find("#folder") : fileInput).click();
  if (source.kind === "starter") {
    const download = () => find(`.starters a[download="${source.name}"]`).click();
    sayFollowing("To make it your own, download it, change it in Excel and drop it here.", "Download for Excel", download);
  } else if (following) {
    sayFollowing("Save it in Excel, and this page follows.");
    const gone = () => sayFollowing(`${read} It has since been moved, renamed or deleted.`, "Choose it again", chooseAgain);
    stopFollowing = follow(source, use, gone);
  } else if (source.handles.length) {
    sayFollowing(`${read} The browser needs your leave to read it again.`, "Follow my saves", async () => {
      for (const handle of source.handles) await handle.requestPermission();
      use(source);
    });
  } else {
    sayFollowing(`${read} After you save it in Excel, drop or choose it again.`, "Choose it again", chooseAgain);
  }
}

/**
 * @param {string} text
 * @param {string} [action]
 * @param {() => void} [onclick]
 */
function sayFollowing(text, action, onclick) {
  find("#following").textContent = text;
  Object.assign(find("#again"), { textContent: action, hidden: !action, onclick });
}

for (const input of [fileInput, folderInput]) {
  input.onchange = async () => {
    if (input.files?.length) await take(fromFiles([...input.files]));
    // Choosing the same file again must count as a change.
    input.value = "";
  };
}

// Where the browser has pickers that give handles, saves can be followed.
fileInput.onclick = (/** @type {Event} */ event) => {
  if (!window.showOpenFilePicker) return;
  event.preventDefault();
  take(window.showOpenFilePicker({ multiple: true }).then(fromHandles));
};
find("#folder").onclick = () => {
  if (window.showDirectoryPicker) take(window.showDirectoryPicker().then((handle) => fromHandles([handle])));
  else folderInput.click();
};

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dragging", event.dataTransfer?.types.includes("Files"));
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer?.files.length) take(fromDrop(event.dataTransfer));
});

for (const button of document.querySelectorAll("button")) {
  const url = button.dataset.try;
  if (url) button.onclick = () => take(fromStarter(url));
}

// A link's own download would pass the service worker by, and so fail offline.
for (const link of document.querySelectorAll(".starters a")) {
  if (!(link instanceof HTMLAnchorElement)) continue;
  link.onclick = async (event) => {
    if (link.protocol === "blob:") return;
    event.preventDefault();
    const starter = await fromStarter(link.href).catch(() => null);
    if (!starter) return showAlert("That could not be downloaded. Check that you are online.");
    link.href = URL.createObjectURL(new Blob([starter.files[starter.name].bytes]));
    link.click();
  };
}

find("#forget").onclick = async () => {
  const printed = Object.keys((await recall("records")) ?? {}).map((name) => name.replace(".printed.json", ""));
  const losses = Object.entries({ "which cards you have printed": printed, "the saved fight": gamesFought() })
    .filter(([, games]) => games.length)
    .map(([what, games]) => `${what}, for ${games.join(", ")}`);
  if (losses.length && !confirm(`This also forgets ${losses.join(", and ")}. Forget it?`)) return;
  startAfresh();
  await forgetAll();
};
onForgotten(startAfresh);

function startAfresh() {
  clearPage();
  stopFollowing();
  [current, isForgotten] = [null, true];
  sayFollowing("");
  find("#name").textContent = "";
  find("#choose span").textContent = "Choose a file";
  document.body.classList.remove("has-workbook");
}

find("#cannot-run").remove();
// A file may have been chosen before this script arrived.
if (fileInput.files?.length) fileInput.dispatchEvent(new Event("change"));
const [remembered, flags] = await lastVisit;
if (remembered && !current) {
  // It may have been saved since, and its old cards are not worth the wait.
  const mayRead = await mayFollow(remembered).catch(() => false);
  const latest = mayRead ? await fromHandles(remembered.handles, remembered).catch(() => remembered) : remembered;
  if (!current && !isForgotten) use(latest, flags);
}
