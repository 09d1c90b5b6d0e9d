// Where die faces come from, and how a roll adds up: language/dice.py in the browser.
(() => {
  "use strict";
  const { counted, refusal } = Armsbook;

  const randomFace = (sides) => 1 + Math.floor(Math.random() * sides);

  // To a source of random faces it is a d3. To a person it shows -1, 0 or 1.
  const FUDGE = { valueOf: () => 3, toString: () => "F" };
  const asShown = (face, sides) => (sides === FUDGE ? ((face + 1) % 3) - 1 : face);

  // Faces rolled at the table, handed out in order.
  class TypedFaces {
    constructor(faces) {
      Object.assign(this, { faces, used: 0 });
    }

    // `purpose` says what the die is for, to someone who has yet to roll it.
    next(sides, purpose) {
      if (this.used === this.faces.length) {
        const given = counted(this.used, "face");
        const message = `The roll needs more than the ${given} given: next comes a d${sides}.`;
        const refused = refusal("too-few-dice", message, `Roll a d${sides} and add its face.`);
        refused.problems[0].next = { sides, purpose: purpose() };
        throw refused;
      }
      const typed = this.faces[this.used++];
      const face = typed === 0 && sides === 10 ? 10 : typed;
      const [low, high] = sides === FUDGE ? [-1, 1] : [1, sides];
      if (!Number.isInteger(face) || face < low || face > high) {
        const fix = `Type a face from ${low} to ${high}.`;
        throw refusal("impossible-face", `Die ${this.used} is a d${sides}, which cannot show ${face}.`, fix);
      }
      return face;
    }

    finish() {
      if (this.used === this.faces.length) return;
      const message = `The roll uses ${counted(this.used, "face")}, not the ${this.faces.length} given.`;
      throw refusal("too-many-dice", message, `Leave out the last: ${this.faces.slice(this.used).join(", ")}.`);
    }
  }

  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  // The total. Any `faces` are given each face in the order rolled: whole dice first, then a term's half die.
  function rollDice(dice, source, faces) {
    let total = dice.bonus;
    for (const term of dice.terms) {
      // Most dice are simply added up.
      if (!faces && !term.half && term.keep === null && Armsbook.addsFaces(term)) {
        for (let at = 0; at < term.number; at++) total += term.sign * term.times * source(term.sides);
        continue;
      }
      const chains = [];
      while (chains.length < term.number) chains.push(rollOne(term, source));
      const kept = term.keep === null ? null : new Set(bestFirst(chains, term).slice(0, term.keep));
      for (const chain of chains) {
        const counts = !kept || kept.has(chain);
        if (counts) total += term.sign * term.times * valueOf(chain, term);
        faces?.push(...chain.map((value, at) => ({ value, kept: counts && (term.explodes || at === chain.length - 1) })));
      }
      if (term.half) {
        const value = source(term.sides, { half: true });
        faces?.push({ value, kept: true });
        total += term.sign * term.times * Math.ceil(value / 2);
      }
    }
    return total;
  }

  const isIn = (face, faces) => Boolean(faces) && faces[0] <= face && face <= faces[1];
  const worth = (term, face) => (term.success ? Number(isIn(face, term.success)) : face);
  const valueOf = (chain, term) => (term.explodes ? sum(chain) : worth(term, chain[chain.length - 1]));
  const bestFirst = (chains, term) =>
    [...chains].sort((a, b) => (valueOf(a, term) - valueOf(b, term)) * (term.lowest ? 1 : -1));

  // One die, with the further rolls that add to it or take its place.
  function rollOne(term, source) {
    const sides = term.fudge ? FUDGE : term.sides;
    const chain = [asShown(source(sides), sides)];
    while (term.explodes && chain[chain.length - 1] === sides) chain.push(source(sides));
    while (isIn(chain[chain.length - 1], term.reroll) && (term.always || chain.length === 1)) chain.push(source(sides));
    return chain;
  }

  // What one die that does not explode may be worth, each with the number of its ways.
  function waysOfOne(term) {
    const again = term.reroll ? term.reroll[1] - term.reroll[0] + 1 : 0;
    const ways = new Map();
    for (let at = 1; at <= term.sides; at++) {
      const stands = Number(!isIn(at, term.reroll));
      const value = worth(term, term.fudge ? at - 2 : at);
      const count = again && !term.always ? stands * term.sides + again : stands;
      if (count) ways.set(value, (ways.get(value) ?? 0) + count);
    }
    return [...ways];
  }

  Object.assign(Armsbook, { FUDGE, TypedFaces, asShown, randomFace, rollDice, sum, waysOfOne });
})();
