// Lists of files to download. A file that takes a while is made when its link is first followed.
import { element, find, megabytes } from "./dom.mjs";

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} label
 * @property {Bytes | (() => Promise<Bytes | null>)} content
 * @property {(url: string) => void} [show] Shows it, in place of saving it.
 */

/** @type {Record<string, string>} */
const TYPES = { pdf: "application/pdf", zip: "application/zip", html: "text/html; charset=utf-8" };

/**
 * @param {string} selector
 * @param {Download[]} downloads
 */
export function showLinks(selector, downloads) {
  const list = find(selector);
  for (const old of list.querySelectorAll("a")) URL.revokeObjectURL(old.href);
  list.replaceChildren(...downloads.map((download) => element("li", {}, linkTo(download))));
  // sending.js answers these.
  if (selector === "#phone") for (const item of list.children) item.append(element("button", { className: "button main send" }, "Send…"));
}

/** @param {Download} download */
function linkTo({ name, label, content, show }) {
  const about = element("small", {}, show ? "Every cell, and what became of it" : name);
  const link = element("a", { href: "#", download: name, className: show ? "view" : "" }, element("b", {}, label), about);
  const fill = (/** @type {Bytes} */ bytes) => {
    const type = TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
    link.href = URL.createObjectURL(new Blob([bytes], { type }));
    if (!show) about.append(` · ${bytes.length < 1e6 ? `${Math.ceil(bytes.length / 1e3)}\xa0KB` : `${megabytes(bytes.length)}\xa0MB`}`);
  };
  if (typeof content !== "function") fill(content);
  link.onclick = async (event) => {
    const isMade = link.protocol === "blob:";
    if (isMade && !show) return;
    event.preventDefault();
    if (!isMade && typeof content === "function") {
      if (link.ariaBusy) return;
      link.ariaBusy = "true";
      const bytes = await content();
      link.ariaBusy = null;
      if (!bytes) return;
      fill(bytes);
    }
    if (show) show(link.href);
    else link.click();
  };
  return link;
}
