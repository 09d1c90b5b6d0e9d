// Dice as people write them: language/notation.py in the browser.
(() => {
  "use strict";
  const { language, grouped, plainMinus, quoted, refusal, wordsOf } = Armsbook;
  const { limits } = language;

  // The last choice passes over a whole number, as older phones have no look-behind.
  const HALF = /(?:(?:([0-9]+) )?1[/⁄]2|([0-9]*) ?½|([0-9]*)[.,]5) ?(?=d)|([0-9]+)/g;
  const TIMES = "(?:[x×*х]| [x×*х] )([1-9][0-9]*(?:,000)?)";
  const OTHER_DIE = /(^|[-+(] ?)([1-9][0-9]*|)[wktnкд](?=(?:100|10|12|20|30|66|3|4|6|8)(?![0-9]))/g;
  const ALL_TIMES = new RegExp(`^\\(([^()]+)\\)${TIMES}$`);
  const LEADING_TIMES = "([1-9][0-9]*) ?\\* ?";
  const TIMES_ALL = new RegExp(`^${LEADING_TIMES}\\(([^()]+)\\)$`);
  const MIXTURES = ["explodes,rule", "reroll,rule", "reroll,counted"];
  const TERM = new RegExp(
    " ?(?<sign>[+-]?) ?(?:" +
      `(?<lead>${LEADING_TIMES})?` +
      "(?<count>[0-9]*)(?<half>½?) ?d(?<sides> ?[0-9]+| ?%|f(?![a-wyz]))(?<explodes>!?)" +
      "(?:(?<reroll>r[or]?)(?<rerolled>(?:[<>]=?)?[0-9]+))?" +
      "(?:(?<rule> ?(?:kh|kl|dh|dl|k)|d(?=[0-9])) ?(?<kept>[0-9]*))?" +
      "(?: ?(?<counted>[<>]=? ?[0-9]+))?" +
      `(?<times>${TIMES})?` +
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
    const times = term.times === 1 ? "" : `x${term.times}`;
    const [low, high] = term.reroll ?? [];
    const reroll = low ? `r${term.always ? "r" : "o"}${low === high ? low : spelt(term.reroll)}` : "";
    const die = `d${term.fudge ? "F" : term.sides}${term.explodes ? "!" : ""}`;
    return `${number}${die}${reroll}${kept}${term.success ? spelt(term.success) : ""}${times}`;
  }

  const spelt = ([low, high]) => (low === 1 ? `<=${high}` : `>=${low}`);

  // Whether each die is rolled once, and is worth its number.
  const addsFaces = (term) => !(term.explodes || term.reroll || term.success || term.fudge);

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
    const signed = plainMinus(text).replace(/≥/g, ">=").replace(/≤/g, "<=");
    let rest = wordsOf(signed.toLowerCase()).join(" ").replace(OTHER_DIE, "$1$2d");
    rest = rest.replace(HALF, (_, first, second, third, whole) => whole ?? `${first || second || third || ""}½`);
    const multiplied = ALL_TIMES.exec(rest);
    const led = TIMES_ALL.exec(rest);
    if (multiplied || led) rest = wordsOf(multiplied?.[1] ?? led[2]).join(" ");
    const bracketed = rest.startsWith("(") && rest.split(")").length === 2;
    if (bracketed) {
      const [inside, after] = rest.slice(1).split(")");
      if (NOT_TAGS.test(after)) throw notDice(text);
      rest = wordsOf(`${inside} ${after}`).join(" ");
    }
    const { terms, bonus, end } = readTerms(rest, timesOf(multiplied?.[2] ?? led?.[1]), text);
    if (!end || NOT_TAGS.test(rest.slice(end))) throw notDice(text);
    if (terms.reduce((count, term) => count + term.number + term.half, 0) > limits.dice) {
      throw tooBig(`A roll has at most ${grouped(limits.dice)} dice.`);
    }
    if (terms.some((term) => term.times > 1e5)) throw tooBig("Dice are multiplied by at most 100,000.");
    if (Math.abs(bonus) > 1e6) throw tooBig("A roll adds at most 1,000,000.");
    const tags = new Set(rest.slice(end).toUpperCase().match(/[A-Z]+/g));
    return new Dice(terms, bonus, bracketed, [...tags].sort());
  }

  function readTerms(rest, times, text) {
    const terms = [];
    let [bonus, end] = [0n, 0];
    for (;;) {
      TERM.lastIndex = end;
      const found = TERM.exec(rest)?.groups;
      if (!found || (end && !found.sign)) return { terms, bonus: Number(bonus) * times, end };
      end = TERM.lastIndex;
      if (found.number) bonus += BigInt(found.sign + found.number);
      else terms.push(...digitsOf(termOf(found, times, text), text));
    }
  }

  const timesOf = (typed) => Number((typed ?? "1").replace(/[^0-9]/g, ""));

  function termOf(found, times, text) {
    const [half, explodes, rule] = [Boolean(found.half), Boolean(found.explodes), found.rule?.trim()];
    const number = Number(found.count || (half ? 0 : 1));
    const fudge = found.sides === "f";
    const sides = { "%": 100, f: 3 }[found.sides.trim()] ?? Number(found.sides);
    if (sides > limits.sides) throw tooBig(`A die has at most ${grouped(limits.sides)} sides.`);
    const ways = ["half", "explodes", "reroll", "rule", "counted"].filter((name) => found[name]);
    const isKnown = fudge ? !ways.length : ways.length < 2 || MIXTURES.includes(ways.join());
    if (sides < 1 + explodes || !isKnown) throw notDice(text);
    if (found.reroll === "r") {
      const faces = found.rerolled;
      const fix = `Type ro${faces} to roll again once, or rr${faces} to go on until another face shows.`;
      throw refusal("unclear-dice", `${quoted(text)} could reroll once, or again and again.`, fix);
    }
    const [reroll, success] = [found.rerolled, found.counted].map((typed) => facesOf(typed, sides, text));
    const always = found.reroll === "rr";
    if (always && reroll[0] === 1 && reroll[1] === sides) {
      throw refusal("bad-dice", `${quoted(text)} rerolls every face, so it never ends.`, "Reroll fewer.");
    }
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
    const sign = found.sign === "-" ? -1 : 1;
    times *= timesOf(found.times) * timesOf(found.lead);
    return { sign, number, sides, half, explodes, keep, lowest, times, reroll, always, success, fudge };
  }

  // `1`, `<=2` or `>=8` as the lowest and highest of a run of faces.
  function facesOf(typed, sides, text) {
    if (!typed) return null;
    const [sign, face] = [typed[0], Number(typed.replace(/[<>= ]/g, ""))];
    if (face < 1 || face > sides) {
      throw refusal("bad-dice", `${quoted(text)} names a face that a d${sides} lacks.`, `Type 1 to ${sides}.`);
    }
    if ("<>".includes(sign) && !typed.includes("=")) {
      const fix = `Type ${sign}=${face} if it does, or ${sign}=${face + (sign === ">" ? 1 : -1)} if not.`;
      throw refusal("unclear-dice", `Tools disagree on whether ${quoted(text)} takes in ${face} itself.`, fix);
    }
    return [sign === "<" ? 1 : face, sign === ">" ? sides : face];
  }

  // A d66 is a d6 for the tens and another for the units. A d666 has hundreds too.
  function digitsOf(term, text) {
    if (term.sides !== 66 && term.sides !== 666) return [term];
    if (term.half || !addsFaces(term) || term.keep !== null) throw notDice(text);
    const places = term.sides === 66 ? [10, 1] : [100, 10, 1];
    return places.map((place) => ({ ...term, sides: 6, times: term.times * place }));
  }

  function notDice(text, tags = []) {
    const sided = text.trim().replace(/^[0-9]{1,3}d(?!\w| ?[0-9%])/i, (dice) => `${dice}6`);
    const usual = `Type dice like 1d6+1, 1½d6 or ${tags.length ? `2d6 ${tags[0]}` : "2d6"}.`;
    const fix = sided === text.trim() ? usual : `Say how many sides the dice have, like ${quoted(sided)}.`;
    return refusal("bad-dice", `${quoted(text)} is not a dice roll.`, fix);
  }

  const tooBig = (message) => refusal("too-large", message, "Type a smaller roll.");

  Object.assign(Armsbook, { Dice, addsFaces, parseDice, readDice });
})();
