// Takes a workbook through the pipeline's stages, and starts over when it or a print choice changes.
import { counted, element, find, findA } from "./dom.mjs";
import { Engine, Refused } from "./engine.mjs";
import { showLinks } from "./links.mjs";
import { askToKeep, keep, recall } from "./memory.mjs";
import { PAPER } from "./paper.mjs";
import { previewRoot } from "./preview.mjs";
import { showProblems } from "./problems.mjs";
import { Results } from "./results.mjs";
import { loadViewer } from "./sheets.mjs";
import { bytesOf, timesOf } from "./source.mjs";
import { showAlert, showDoing, showLoading, showStage } from "./status.mjs";

const controls = [...findA("#controls", HTMLFormElement).querySelectorAll("select")];
const markButton = findA("#mark", HTMLButtonElement);
const engine = new Engine(async ({ doing, arrived, total, canPrint, kept, lost }) => {
  if (doing) showDoing(doing);
  if (total || lost || kept === false) showLoading(arrived ?? 0, total ?? 0);
  // No sooner, as the service worker's copy of the page would compete with the first cards for the network.
  if (canPrint) previewRoot();
  if (kept && (await previewRoot())) find("#offline").textContent = "This page now works without the internet.";
});
const results = new Results(make);
/** @type {Source | null} */
let source = null;
/** The name of the source that the cards and the site on the page came from. */
let shown = "";
/** Print choices that overrule any workbook's. @type {Record<string, string>} */
let flags = {};
/** @type {Records} */
let records = {};
let turn = 0;
/** The marks of the secrets that the players' downloads on the page lack. @type {Set<string>} */
let lacked = new Set();
/** The source that they were last held against. Until that is the latest, they may show a new secret. @type {Source | null} */
let vouchedFor = null;

/**
 * @param {Source} latest
 * @param {Record<string, string>} [choices]
 */
export function build(latest, choices) {
  flags = choices ?? flags;
  source = latest;
  return rebuild();
}

/** Leaves nothing of any workbook, in the page or in the worker. */
export function clearPage() {
  turn += 1;
  [source, vouchedFor, shown, flags, records] = [null, null, "", {}, {}];
  engine.restart("");
  clear();
  results.orphan();
  showProblems([]);
  find("#problems").hidden = true;
  showAlert("");
  showStage("", "");
}

async function rebuild() {
  if (!source) return;
  const mine = ++turn;
  showAlert("");
  markButton.disabled = true;
  results.suspend(vouchedFor !== source);
  try {
    await stages(source, () => mine === turn);
  } catch (error) {
    if (mine === turn) failed(error);
  }
}

/**
 * @param {Source} workbook
 * @param {() => boolean} isWanted False once something newer has been asked for.
 */
async function stages(workbook, isWanted) {
  const ask = async (/** @type {Parameters<Engine["ask"]>} */ ...question) => {
    const answer = isWanted() && (await engine.ask(...question));
    if (!isWanted()) throw new Error("Something newer has been asked for");
    return answer;
  };
  showStage("check", "Starting");
  // Another tab may have marked some cards.
  records = (await recall("records")) ?? records;
  const given = { files: bytesOf(workbook), times: timesOf(workbook), flags, paper: PAPER, records, afresh: workbook.name !== shown };
  /** @type {Summary} */
  let summary = await ask("check", [], given);
  if (summary.unfinished) {
    showProblems(summary.problems);
    summary = await ask("check", ["print", "site"], given);
  }
  if (given.afresh || !summary.games.length) clear();
  else if (summary.marks.some((mark) => !lacked.has(mark))) results.withdraw();
  [shown, lacked, vouchedFor] = [workbook.name, new Set(summary.marks), workbook];
  results.suspend(false);
  results.checked(summary);
  // Only now, so that a workbook that kills the worker is not there to do so on every visit.
  keep("source", workbook);
  keep("flags", flags);
  if (await adoptRecords(summary.renames)) return stages(workbook, isWanted);
  if (!summary.games.length) return showStage("stopped", "Nothing is made while there are errors");

  showStage("prints", "Laying out the cards");
  loadViewer().catch(() => {});
  summary = await ask("prints", ["print"]);
  if (!summary.games.length) {
    clear();
    results.checked(summary);
    return showStage("stopped", "Nothing is made while there are errors");
  }
  for (const control of controls) showChoice(control, flags[control.name] ?? summary.games[0].printing[control.name]);
  find("#reset").hidden = !Object.keys(flags).length;
  const drawn = results.printed(summary);
  showRecords();
  await drawn;
  if (!isWanted()) return;

  showStage("site", "Building the site");
  summary = await ask("site", ["print", "site"]);
  /** @type {Files} */
  const zips = {};
  for (const { name } of summary.offers.filter(({ kind }) => kind.endsWith("site"))) {
    zips[name] = (await ask("make", [], { name })).file;
  }
  await results.built(summary, zips);
  if (!isWanted()) return;
  const sound = !summary.problems.some((problem) => problem.severity === "error");
  markButton.disabled = !sound || !summary.games.some((game) => game.public);
  showStage("done", sound ? `Up to date at ${new Date().toLocaleTimeString()}` : "There are errors to mend");
}

/**
 * A workbook may have a card size of its own, such as 70x110.
 * @param {HTMLSelectElement} control
 * @param {string} value
 */
function showChoice(control, value) {
  control.querySelector(".own")?.remove();
  if (![...control.options].some((it) => it.value === value)) control.append(element("option", { className: "own", value }, value));
  control.value = value;
}

/**
 * Asks once of each. True if a record now has another name.
 * @param {Summary["renames"]} renames
 */
async function adoptRecords(renames) {
  const unasked = renames.filter(({ from, to }) => !records[from].notOf?.includes(to));
  const title = (/** @type {string} */ name) => name.replace(".printed.json", "");
  const same = unasked.find(({ from, to }) =>
    confirm(`Is ${title(to)} the workbook ${title(from)} under a new name? If so, the cards that you marked as printed stay so.`),
  );
  if (same) {
    records[same.to] = records[same.from];
    delete records[same.from];
  } else for (const { from, to } of unasked) (records[from].notOf ??= []).push(to);
  if (unasked.length) await keep("records", records);
  return Boolean(same);
}

function clear() {
  results.clear();
  find("#marked").textContent = "";
  showRecords();
}

/** @param {unknown} error */
function failed(error) {
  const isChecked = find("#status").dataset.state !== "check";
  showStage("stopped", "Stopped");
  // What was not read may have a new secret.
  if (vouchedFor !== source) clear();
  results.orphan();
  const last = results.games.length ? `What is below is the last that was made from ${shown}.` : "";
  results.sayStale(last);
  if (error instanceof Refused) return showProblems(error.problems);
  if (!isChecked) find("#problems").hidden = true;
  showAlert(`${error instanceof Error ? error.message : error} ${last}`, rebuild);
}

/**
 * @param {string} name
 * @returns {Promise<Bytes | null>}
 */
async function make(name) {
  const [mine, before] = [turn, find("#doing").textContent ?? ""];
  try {
    return (await engine.ask("make", name.endsWith(".zip") ? ["print"] : [], { name })).file;
  } catch (error) {
    if (mine === turn) showAlert(`${name} could not be made. ${error instanceof Error ? error.message : ""}`, rebuild);
    return null;
  } finally {
    if (mine === turn && find("#stop").hidden) showDoing(before);
  }
}

function ownRecords() {
  return results.games.map((game) => game.record).filter((name) => name in records);
}

function showRecords() {
  const own = ownRecords();
  const download = (/** @type {string} */ name) => ({
    name: name.slice(name.lastIndexOf("/") + 1),
    label: "Print record",
    content: new TextEncoder().encode(records[name].text),
  });
  showLinks("#records", own.map(download));
  find("#unsafe").hidden = true;
  if (own.length) askToKeep().then((isSafe) => (find("#unsafe").hidden = isSafe || !ownRecords().length));
}

markButton.onclick = async () => {
  markButton.disabled = true;
  try {
    const marked = await engine.ask("mark_printed", []);
    records = { ...records, ...(await recall("records")), ...marked.records };
    const where = (await keep("records", records)) ? "This browser keeps the record." : "This browser cannot keep the record, so download it.";
    find("#marked").textContent = `Marked ${counted(marked.cards, "card")}. ${where}`;
    await rebuild();
  } catch (error) {
    if (source) failed(error);
  }
};

for (const control of controls) {
  control.onchange = () => source && build(source, { ...flags, [control.name]: control.value });
}
find("#reset").onclick = () => source && build(source, {});
find("#stop").onclick = () => engine.restart("You stopped it.");
