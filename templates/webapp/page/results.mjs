// Puts what a stage of the build has made on the page.
import { find, findA } from "./dom.mjs";
import { showLinks } from "./links.mjs";
import { clearSite, showSite, withdrawSite } from "./preview.mjs";
import { showProblems } from "./problems.mjs";
import { showSheets } from "./sheets.mjs";

/** @typedef {import("./links.mjs").Download} Download */

/** @type {Record<string, string>} */
const PRINTS = {
  cards: "Cards",
  "all-cards": "All cards",
  party: "The party's cards",
  foes: "Foes",
  changed: "Cards to reprint",
  reference: "Quick reference",
  rules: "Rules in full",
  encounters: "Encounter sheets",
  images: "Card pictures",
  phone: "For a phone",
};
const PHONE = "-phone.pdf";
const OFFERS = {
  read: ["#reading", "How it was read"],
  marked: ["#reading", "Copy with the problems marked"],
  sheets: ["#reading", "Ready-made sheets"],
  live: ["#reading", "A copy with live columns"],
  pictures: ["#prints", "Card pictures"],
  "gm-pictures": ["#gm-files", "Card pictures"],
  site: ["#players", "The players' site"],
  "gm-site": ["#gm-files", "Game master's site, with its PDFs"],
};

export class Results {
  /** @type {Summary["games"]} */
  games = [];
  /** @type {Offer[]} */
  #offers = [];
  /** @type {Files} */
  #prints = {};
  /** Offers that are already made, by name. @type {Files} */
  #made = {};

  /** @param {(name: string) => Promise<Bytes | null>} make */
  constructor(make) {
    this.make = make;
  }

  /** @param {Summary} summary */
  checked({ problems, rows, offers, games }) {
    showProblems(problems, rows);
    const stale = games.filter((game) => game.stale).map((game) => game.title);
    const kept = `Until the errors are mended, ${stale.join(" and ")} is shown below as it last was without them.`;
    const unseen = games.some((game) => game.public) ? "" : "All of this is private, so the players get nothing. Below is the game master's copy.";
    this.sayStale(stale.length ? kept : games.length ? unseen : "The cards and the site will follow once this is mended.");
    this.#offers = offers;
    this.#showLinks("#reading");
  }

  /** @param {Summary} summary */
  async printed(summary) {
    this.checked(summary);
    [this.games, this.#prints] = [summary.games, summary.files];
    for (const list of ["#prints", "#phone"]) this.#showLinks(list);
    find("#cards").hidden = false;
    const pdfs = Object.entries(this.#prints).filter(([path]) => path.endsWith(".pdf") && !path.endsWith(PHONE));
    const labelOf = (/** @type {string} */ path) => this.#labelOf(path) + (path.startsWith("gm/") ? " (game master's)" : "");
    await showSheets(new Map(pdfs.map(([path, bytes]) => [path, { label: labelOf(path), bytes }])));
  }

  /**
   * @param {Summary} summary
   * @param {Files} zips
   */
  async built(summary, zips) {
    this.checked(summary);
    this.#made = zips;
    find("#giving").hidden = !this.#showLinks("#players");
    find("#gm").hidden = !this.#showLinks("#gm-files");
    find("#site").hidden = false;
    const own = this.games.length === 1 && `${this.games[0].id}/index.html`;
    await showSite(summary.files, own && (summary.files[`site/${own}`] ?? summary.files[`gm/site/${own}`]) ? own : "index.html");
  }

  /** @param {boolean} isInDoubt While a save is being read, the players' downloads cannot be had. */
  suspend(isInDoubt) {
    for (const part of ["#prints", "#phone", "#players", "#site .viewer"]) find(part).inert = isInDoubt;
  }

  /** There is a new secret, so all that was made for the players goes. */
  withdraw() {
    [this.#offers, this.#prints, this.#made] = [[], {}, {}];
    for (const list of ["#prints", "#phone", "#players"]) this.#showLinks(list);
    find("#giving").hidden = true;
    showSheets(new Map());
    withdrawSite();
  }

  /** The worker has gone, so only what is already made can be offered. */
  orphan() {
    this.#offers = [];
    this.#showLinks("#reading");
    this.#showLinks("#prints");
  }

  clear() {
    [this.games, this.#offers, this.#prints, this.#made] = [[], [], {}, {}];
    for (const list of ["#prints", "#phone", "#players", "#gm-files"]) this.#showLinks(list);
    for (const part of ["#cards", "#site", "#giving", "#gm"]) find(part).hidden = true;
    showSheets(new Map());
    clearSite();
  }

  /** @param {string} text */
  sayStale(text) {
    Object.assign(find("#stale"), { textContent: text, hidden: !text });
  }

  /** @param {string} list */
  #showLinks(list) {
    const under = { "#prints": "print/", "#phone": "print/", "#gm-files": "gm/print/" }[list];
    /** @type {Download[]} */
    const downloads = Object.entries(this.#prints)
      .filter(([path]) => under && path.startsWith(under) && path.endsWith(PHONE) === (list === "#phone"))
      .map(([path, content]) => ({ name: path.replace("gm/", "gm-").replace("print/", ""), label: this.#labelOf(path), content }));
    const offers = this.#offers.filter(({ kind, name }) => OFFERS[kind][0] === list && !downloads.some((it) => it.name === name));
    for (const { name, kind, of } of offers) {
      const several = offers.filter((other) => other.kind === kind).length > 1;
      const content = this.#made[name] ?? (() => this.make(name));
      downloads.push({ name, label: (several ? `${of}: ` : "") + OFFERS[kind][1], content, show: kind === "read" ? showRead : undefined });
    }
    showLinks(list, downloads);
    return downloads.length;
  }

  /** @param {string} path Such as gm/print/loot-cards.pdf. */
  #labelOf(path) {
    const stem = path.replace(/^.*\/|\.\w+$/g, "");
    const [of] = this.games.filter((it) => stem.startsWith(`${it.id}-`)).sort((a, b) => b.id.length - a.id.length);
    const [game, kind] = [this.games.length > 1 && of?.title, stem.slice(of ? of.id.length + 1 : 0)];
    return `${game ? `${game}: ` : ""}${PRINTS[kind] ?? of?.labels[kind] ?? kind}`;
  }
}

/** @param {string} url */
function showRead(url) {
  findA("#read iframe", HTMLIFrameElement).src = url;
  findA("#read", HTMLDialogElement).showModal();
}
