// Comparing text the way people type it, and refusing: words.py and problems.py in the browser.
(() => {
  "use strict";

  // What Python counts as white space, which is not quite \s.
  const SPACES = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;
  const EDGES = new RegExp(`^${SPACES.source}|${SPACES.source}$`, "g");

  const wordsOf = (text) => text.split(SPACES).filter(Boolean);
  const strip = (text) => text.replace(EDGES, "");
  const plainMinus = (text) => text.replace(/[−–—‐‑‒]/g, "-");

  function fold(text) {
    const plain = plainMinus(text.normalize("NFKC"))
      .replace(/⁄/g, "/")
      .replace(/[’‘]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[\u200b\ufeff\u00ad]/g, "");
    return wordsOf(plain.toLowerCase()).join("");
  }

  function quoted(text) {
    const letters = [...wordsOf(text).join(" ")];
    return `"${letters.length > 60 ? `${letters.slice(0, 57).join("")}…` : letters.join("")}"`;
  }

  const grouped = (number) => number.toLocaleString("en-GB");
  const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

  // Each problem has a code, a message and a fix, and names the input at fault if there is one.
  class Refusal extends Error {
    constructor(problems) {
      super(problems.map((problem) => problem.message).join(" "));
      this.problems = problems;
    }
  }

  const refusal = (code, message, fix = "") => new Refusal([{ code, message, fix }]);

  // What `work` gives, or else what `otherwise` makes of the problems that it is refused with.
  function unlessRefused(work, otherwise) {
    try {
      return work();
    } catch (error) {
      if (error instanceof Refusal) return otherwise(error.problems);
      throw error;
    }
  }

  Object.assign(Armsbook, { wordsOf, strip, plainMinus, fold, quoted, grouped, counted });
  Object.assign(Armsbook, { Refusal, refusal, unlessRefused });
})();
