// The chances of one result of a roll: exact where every way the dice can fall fits the budget, else sampled.
(() => {
  "use strict";
  const { Refusal, Run, grouped, language, namesIn, perform, randomFace, readInputs, show, sum } = Armsbook;

  // In calls and dice, not time, so that every phone gives the same answer.
  const BUDGET = 300_000;
  const SAMPLES = 10_000;
  const FEWEST_SAMPLES = 200;
  // Open-ended dice are followed until a run of faces is this unlikely, and may leave this much out in all.
  const UNLIKELY = 1e-13;
  const REMAINDER = 1e-9;
  const MAX_CONVOLUTION = 4_000_000;
  const SLICE_MS = 12;

  const CUT_OFF = Symbol("too unlikely to follow");
  const evenly = (values) => values.map((value) => [value, 1 / values.length]);
  const facesOf = (sides) => Array.from({ length: sides }, (_, at) => at + 1);
  const known = new Map();

  function remembered(key, make) {
    if (!known.has(key)) known.set(key, make());
    return known.get(key);
  }

  // Each total with its chance, or null for dice that have to be gone through face by face.
  function totalsOf(dice) {
    if (dice.terms.some((term) => term.explodes || term.keep !== null)) return null;
    const sides = sum(dice.terms.map((term) => (term.number + term.half) * term.sides));
    if (sides * sides > MAX_CONVOLUTION) return null;
    let totals = new Map([[dice.bonus, 1]]);
    for (const term of dice.terms) {
      const faces = facesOf(term.sides);
      const each = Array(term.number).fill(faces);
      if (term.half) each.push(faces.map((face) => Math.ceil(face / 2)));
      for (const die of each) {
        const next = new Map();
        for (const [total, chance] of totals) {
          for (const face of die) count(next, total + term.sign * face, chance / die.length);
        }
        totals = next;
      }
    }
    return [...totals];
  }

  function count(chances, value, chance) {
    const key = value !== null && typeof value === "object" ? show(value) : value;
    chances.set(key, (chances.get(key) ?? 0) + chance);
  }

  // A run whose dice fall as `path` says, and the first way that they can after it ends.
  class Replay extends Run {
    constructor(program, path) {
      super(program, (sides) => this.pick(remembered(sides, () => evenly(facesOf(sides)))));
      this.path = path;
      this.picked = 0;
      this.chance = 1;
    }

    roll(dice) {
      const totals = remembered(String(dice), () => totalsOf(dice));
      return totals ? this.pick(totals) : super.roll(dice);
    }

    pick(ways) {
      if (this.chance < UNLIKELY) throw CUT_OFF;
      this.path[this.picked] ??= { at: 0, ways };
      const [value, chance] = ways[this.path[this.picked++].at];
      this.chance *= chance;
      return value;
    }
  }

  const costOf = (run) => language.limits.effort - run.effort + run.faces.length;

  function* enumerate(program, resultOf) {
    const [chances, path] = [new Map(), []];
    for (let [spent, left] = [0, 0]; spent < BUDGET && left < REMAINDER; yield) {
      const run = new Replay(program, path);
      try {
        const value = resultOf(run);
        count(chances, value, run.chance);
      } catch (thrown) {
        if (thrown !== CUT_OFF) throw thrown;
        left += run.chance;
      }
      spent += costOf(run);
      while (path.length && ++path[path.length - 1].at === path[path.length - 1].ways.length) path.pop();
      if (!path.length && left < REMAINDER) return { chances, samples: 0 };
      if (!path.length) break;
    }
    return null;
  }

  function* sample(program, resultOf) {
    const counts = new Map();
    let [samples, spent] = [0, 0];
    for (; samples < SAMPLES && spent < 2 * BUDGET; samples++) {
      const run = new Run(program, randomFace);
      count(counts, resultOf(run), 1);
      spent += costOf(run);
      yield;
    }
    const chances = new Map([...counts].map(([value, times]) => [value, times / samples]));
    return samples < FEWEST_SAMPLES ? null : { chances, samples };
  }

  // The action without the steps that one result does not need, whose dice would only multiply the work.
  function pruned(action, key) {
    const needed = new Set([key]);
    for (const step of [...action.steps].reverse()) {
      if (needed.has(step.key)) namesIn(step.node).forEach((name) => needed.add(name));
    }
    return { ...action, steps: action.steps.filter((step) => needed.has(step.key)) };
  }

  function* work({ program, action, typed }, key) {
    try {
      const [names, needed] = [readInputs(action, typed, program), pruned(action, key)];
      const resultOf = (run) => perform(needed, names, run).get(key);
      const found = (yield* enumerate(program, resultOf)) ?? (yield* sample(program, resultOf));
      return found && { ...found, key, label: action.steps.find((step) => step.key === key).label };
    } catch (error) {
      // Rules that refuse some falls of the dice have no chance that would be true.
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  let latest = null;

  // Works in short slices, so that the page stays quick. A new question drops the one before.
  function chancesOf(roll) {
    const { action } = roll;
    const key = action.chance ?? (action.results.length === 1 ? action.results[0] : null);
    if (!key) return Promise.resolve(null);
    const question = JSON.stringify([action.key, action.title, roll.typed]);
    if (latest?.question === question && latest.program === roll.program) return latest.answer;
    const mine = (latest = { question, program: roll.program });
    mine.answer = (async () => {
      const steps = work(roll, key);
      for (;;) {
        await new Promise((resume) => setTimeout(resume));
        if (latest !== mine) return null;
        for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
          const { done, value } = steps.next();
          if (done) return value;
        }
      }
    })();
    return mine.answer;
  }

  function percent(chance, samples) {
    if (!samples && (chance === 0 || chance > 1 - REMAINDER)) return chance ? "100%" : "0%";
    const least = samples ? 1 : 0.1;
    if (chance * 100 < least) return `under ${least}%`;
    if (chance * 100 > 100 - least) return `over ${100 - least}%`;
    return samples ? `about ${Math.round(chance * 100)}%` : `${Number((chance * 100).toFixed(1))}%`;
  }

  // `rolled` is the result that came up, or undefined before the roll.
  function sayChances({ chances, samples, label }, rolled) {
    const values = [...chances.keys()];
    const chanceThat = (test) => percent(sum(values.filter(test).map((it) => chances.get(it))), samples);
    const all = (type) => values.every((value) => typeof value === type);
    const said = [];
    if (values.some((value) => typeof value === "boolean")) {
      said.push(`${chanceThat((value) => value === true)} chance`);
    } else if (all("number") || typeof rolled === "number") {
      const mean = all("number") && sum(values.map((value) => value * chances.get(value)));
      if (mean !== false) said.push(`average ${samples ? "about " : ""}${Number(mean.toFixed(samples ? 1 : 2))}`);
      if (typeof rolled === "number") {
        said.push(`${chanceThat((value) => value !== null && value >= rolled)} chance of ${show(rolled)} or more`);
      }
    } else {
      const likeliest = values.sort((a, b) => chances.get(b) - chances.get(a)).slice(0, 4);
      for (const value of rolled === undefined ? likeliest : [rolled]) {
        said.push(`${chanceThat((it) => show(it) === show(value))} ${show(value) || "none"}`);
      }
    }
    return `${label}: ${said.join(", ")}${samples ? ` (sampled from ${grouped(samples)} rolls)` : ""}`;
  }

  Object.assign(Armsbook, { chancesOf, sayChances });
})();
