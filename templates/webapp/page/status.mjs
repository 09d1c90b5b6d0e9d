// The line that says how far the work has got, and the alert above the results.
import { find, findA, megabytes } from "./dom.mjs";

const STAGES = ["check", "prints", "site", "done"];
const bar = findA("#loaded", HTMLProgressElement);
let stage = "";
let doing = "";

/**
 * @param {"check" | "prints" | "site" | "done" | "stopped" | ""} now
 * @param {string} text
 */
export function showStage(now, text) {
  const reached = STAGES.indexOf(now === "stopped" ? stage : now);
  [...find("#steps").children].forEach((step, at) => {
    step.className = at < reached ? "done" : at === reached && now !== "stopped" ? "now" : "";
  });
  find("#status").dataset.state = stage = now;
  find("#stop").hidden = !["check", "prints", "site"].includes(now);
  showDoing(text);
}

/** @param {string} text */
export function showDoing(text) {
  find("#doing").textContent = doing = text;
}

/**
 * @param {number} arrived
 * @param {number} total
 */
export function showLoading(arrived, total) {
  Object.assign(bar, { max: total || 1, value: arrived, hidden: arrived >= total });
  // In whole megabytes, as a screen reader says each change.
  const loading = `Loading, this once: ${Math.floor(arrived / 1e6)} of ${Math.round(+megabytes(total))} MB`;
  const text = bar.hidden || stage === "stopped" ? doing : loading;
  if (find("#doing").textContent !== text) find("#doing").textContent = text;
}

/**
 * @param {string} text Empty takes the alert away.
 * @param {() => void} [retry]
 */
export function showAlert(text, retry) {
  find("#alert p").textContent = text;
  Object.assign(find("#alert button"), { hidden: !retry, onclick: retry ?? null });
  find("#alert").hidden = !text;
}
