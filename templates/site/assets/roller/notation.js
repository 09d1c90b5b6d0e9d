// Dice as people write them: language/notation.py in the browser.
(() => {
  "use strict";
  const { language, grouped, plainMinus, quoted, refusal, wordsOf } = Armsbook;
  const { limits } = language;

  // The last choice passes over a whole number, as older phones have no look-behind.
  const HALF = /(?:(?:([0-9]+) )?1[/⁄]2|([0-9]*) ?½|([0-9]*)[.,]5) ?(?=d)|([0-9]+)/g;
  const TERM = new RegExp(
    " ?(?<sign>[+-]?) ?(?:" +
      "(?<count>[0-9]*)(?<half>½?) ?d ?(?<sides>[0-9]+|%)(?<explodes>!?)" +
      "(?: ?(?<rule>kh|kl|dh|dl|k) ?(?<kept>[0-9]*))?" +
      "|(?<number>[0-9]+))",
    "y",
  );
  const NOT_TAGS = /[^a-z, ]/;

  class Dice {
    constructor(terms, bonus = 0, bracketed = false, tags = []) {
      Object.assign(this, { terms, bonus, bracketed, tags });
    }

    toString() {
      let text = this.terms.map((term) => (term.sign < 0 ? "-" : "+") + spell(term)).join("");
      if (this.bonus || !text) text += (this.bonus < 0 ? "" : "+") + this.bonus;
      text = text.replace(/^\+/, "");
      return [this.bracketed ? `(${text})` : text, ...this.tags].join(" ");
    }
  }

  function spell(term) {
    const number = term.half ? `${term.number || ""}½` : term.number;
    const kept = term.keep === null ? "" : `k${term.lowest ? "l" : "h"}${term.keep}`;
    return `${number}d${term.sides}${term.explodes ? "!" : ""}${kept}`;
  }

  // Dice that a person typed, with only the tags and brackets that their game has.
  function readDice(text, tags = [], brackets = false) {
    const dice = parseDice(text);
    const allowed = tags.map((tag) => tag.toUpperCase());
    if ((dice.bracketed && !brackets) || dice.tags.some((tag) => !allowed.includes(tag))) {
      throw notDice(text, tags);
    }
    return dice;
  }

  const parsed = new Map();

  function parseDice(text) {
    if (!parsed.has(text)) parsed.set(text, parse(text));
    return parsed.get(text);
  }

  function parse(text) {
    if ([...text].length > limits.length) throw tooBig(`A roll is at most ${limits.length} characters long.`);
    let rest = wordsOf(plainMinus(text).toLowerCase()).join(" ");
    rest = rest.replace(HALF, (_, first, second, third, whole) => whole ?? `${first || second || third || ""}½`);
    const bracketed = rest.startsWith("(") && rest.split(")").length === 2;
    if (bracketed) {
      const [inside, after] = rest.slice(1).split(")");
      if (NOT_TAGS.test(after)) throw notDice(text);
      rest = wordsOf(`${inside} ${after}`).join(" ");
    }
    const { terms, bonus, end } = readTerms(rest, text);
    if (!end || NOT_TAGS.test(rest.slice(end))) throw notDice(text);
    if (terms.reduce((count, term) => count + term.number + term.half, 0) > limits.dice) {
      throw tooBig(`A roll has at most ${grouped(limits.dice)} dice.`);
    }
    if (Math.abs(bonus) > 1e6) throw tooBig("A roll adds at most 1,000,000.");
    const tags = new Set(rest.slice(end).toUpperCase().match(/[A-Z]+/g));
    return new Dice(terms, bonus, bracketed, [...tags].sort());
  }

  function readTerms(rest, text) {
    const terms = [];
    let [bonus, end] = [0n, 0];
    for (;;) {
      TERM.lastIndex = end;
      const found = TERM.exec(rest)?.groups;
      if (!found || (end && !found.sign)) return { terms, bonus: Number(bonus), end };
      end = TERM.lastIndex;
      if (found.number) bonus += BigInt(found.sign + found.number);
      else terms.push(termOf(found, text));
    }
  }

  function termOf(found, text) {
    const [half, explodes, rule] = [Boolean(found.half), Boolean(found.explodes), found.rule];
    const number = Number(found.count || (half ? 0 : 1));
    const sides = found.sides === "%" ? 100 : Number(found.sides);
    if (sides > limits.sides) throw tooBig(`A die has at most ${grouped(limits.sides)} sides.`);
    if (sides < 1 + explodes || (half && (rule || explodes))) throw notDice(text);
    let keep = null;
    if (rule) {
      const chosen = Number(found.kept || 1);
      if (chosen > number) {
        const message = `${quoted(text)} keeps or drops more dice than it rolls.`;
        throw refusal("bad-dice", message, "Type dice like 4d6kh3.");
      }
      keep = rule.startsWith("d") ? number - chosen : chosen;
    }
    const lowest = rule === "kl" || rule === "dh";
    return { sign: found.sign === "-" ? -1 : 1, number, sides, half, explodes, keep, lowest };
  }

  function notDice(text, tags = []) {
    const fix = `Type dice like 1d6+1, 1½d6 or ${tags.length ? `2d6 ${tags[0]}` : "2d6"}.`;
    return refusal("bad-dice", `${quoted(text)} is not a dice roll.`, fix);
  }

  const tooBig = (message) => refusal("too-large", message, "Type a smaller roll.");

  Object.assign(Armsbook, { Dice, parseDice, readDice });
})();
