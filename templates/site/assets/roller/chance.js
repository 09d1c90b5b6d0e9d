// The chances of one result of a roll: exact where every way the dice can fall fits the budget, else sampled.
(() => {
  "use strict";
  const { Refusal, Run, grouped, language, narrowed, perform, randomFace, readInputs, show, sum } = Armsbook;

  // In calls and dice, not time, so that every phone gives the same answer.
  const BUDGET = 200_000;
  const SAMPLING_BUDGET = 500_000;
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
    // Multiplied totals lie far apart, so several such terms have too many.
    if (dice.terms.length > 1 && dice.terms.some((term) => term.times > 1)) return null;
    const sides = sum(dice.terms.map((term) => (term.number + term.half) * term.sides));
    if (sides * sides > MAX_CONVOLUTION) return null;
    let totals = new Map([[dice.bonus, [dice.bonus, 1]]]);
    for (const term of dice.terms) {
      const each = Array(term.number).fill(Armsbook.waysOfOne(term));
      if (term.half) each.push(facesOf(term.sides).map((face) => [Math.ceil(face / 2), 1]));
      for (const die of each) {
        const [next, every] = [new Map(), sum(die.map(([, ways]) => ways))];
        for (const [total, chance] of totals.values()) {
          for (const [face, ways] of die) count(next, total + term.sign * term.times * face, (chance * ways) / every);
        }
        totals = next;
      }
    }
    return [...totals.values()];
  }

  // Equal values are one outcome, which holds the first of them and their chance.
  function count(outcomes, value, chance) {
    const key = typeof value === "number" ? value : JSON.stringify(value);
    if (outcomes.has(key)) outcomes.get(key)[1] += chance;
    else outcomes.set(key, [value, chance]);
  }

  // A run whose dice fall as `path` says, and the first way that they can after it ends.
  // A call is one more die, whose faces are its results: that spares going through its dice for every caller.
  class Replay extends Run {
    constructor(counter, path) {
      super(counter.program, (sides) => this.pick(remembered(sides, () => evenly(facesOf(sides)))));
      this.counter = counter;
      this.path = path;
      this.picked = 0;
      this.chance = 1;
    }

    roll(dice) {
      const totals = remembered(dice, () => totalsOf(dice));
      return totals ? this.pick(totals) : super.roll(dice);
    }

    call(procedure, given) {
      const { calls, steady, open } = this.counter;
      const key = JSON.stringify([procedure.key, ...given.places.keys(), ...given.values]);
      if (!procedure.rolls) {
        if (!steady.has(key)) steady.set(key, this.callDirectly(procedure, given));
        return steady.get(key);
      }
      if (calls.has(key)) return this.pick(calls.get(key));
      // What calls itself is followed die by die, until it ends or grows too unlikely.
      if (open.has(procedure)) return this.callDirectly(procedure, given);
      throw new Uncounted(key, procedure, given);
    }

    callDirectly(procedure, given) {
      return super.call(procedure, given);
    }

    pick(ways) {
      if (this.chance < this.counter.unlikely || !ways.length) throw CUT_OFF;
      this.path[this.picked] ??= { at: 0, ways };
      const [value, chance] = ways[this.path[this.picked++].at];
      this.chance *= chance;
      return value;
    }
  }

  // Stops a replay at a call whose chances have to be counted first.
  class Uncounted {
    constructor(key, procedure, given) {
      Object.assign(this, { key, procedure, given });
    }
  }

  const costOf = (run) => language.limits.effort - run.effort + (run.picked ?? run.faces.length);

  // Each value that `resultOf` can give, with its chance. Null once the budget is spent.
  function* enumerate(counter, procedure, resultOf) {
    const [outcomes, path] = [new Map(), []];
    counter.open.add(procedure);
    while (counter.budget > 0) {
      yield;
      const run = new Replay(counter, path);
      let uncounted = null;
      try {
        const value = resultOf(run);
        count(outcomes, value, run.chance);
      } catch (thrown) {
        if (thrown instanceof Uncounted) uncounted = thrown;
        else if (thrown !== CUT_OFF) throw thrown;
      }
      counter.budget -= costOf(run);
      if (uncounted) {
        const { key, procedure: called, given } = uncounted;
        counter.calls.set(key, yield* enumerate(counter, called, (inner) => inner.callDirectly(called, given)));
      } else if (!advance(path)) {
        counter.open.delete(procedure);
        return [...outcomes.values()];
      }
    }
    return null;
  }

  // Moves on to the next way that the dice can fall, if there is one.
  function advance(path) {
    while (path.length && ++path[path.length - 1].at === path[path.length - 1].ways.length) path.pop();
    return path.length > 0;
  }

  // The chances of each call that rolls, the value of each that does not, and what is being counted now.
  const counterOf = (program, unlikely = UNLIKELY) =>
    ({ program, unlikely, calls: new Map(), steady: new Map(), open: new Set(), budget: BUDGET });

  function* exactly(program, action, resultOf) {
    const ways = yield* enumerate(counterOf(program), action, resultOf);
    return ways && sum(ways.map(([, chance]) => chance)) > 1 - REMAINDER ? { ways, samples: 0 } : null;
  }

  function* sampled(program, resultOf) {
    const outcomes = new Map();
    let [samples, spent] = [0, 0];
    for (; samples < SAMPLES && spent < SAMPLING_BUDGET; samples++) {
      const run = new Run(program, randomFace);
      count(outcomes, resultOf(run), 1);
      spent += costOf(run);
      yield;
    }
    const ways = [...outcomes.values()].map(([value, times]) => [value, times / samples]);
    return samples < FEWEST_SAMPLES ? null : { ways, samples };
  }

  function* work(roll, key) {
    try {
      const names = readInputs(roll.action, roll.typed, roll.program, roll.roles);
      const program = roll.program && narrowed(roll.program, roll.program.kept.chances[roll.action.key]);
      const action = program?.procedures.get(roll.action.key) ?? roll.action;
      const resultOf = (run) => perform(action, names, run).get(key);
      const found = (yield* exactly(program, action, resultOf)) ?? (yield* sampled(program, resultOf));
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
    const question = JSON.stringify([action.key, action.title, roll.typed, ...(roll.roles ?? [])]);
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
  function sayChances({ ways, samples, label }, rolled) {
    const chances = new Map(ways);
    const values = [...chances.keys()];
    const chanceThat = (test) => percent(sum(values.filter(test).map((it) => chances.get(it))), samples);
    const all = (type) => values.every((value) => typeof value === type);
    const said = [];
    if (values.some((value) => typeof value === "boolean")) {
      said.push(`${chanceThat((value) => value === true)} chance`);
    } else if (all("number") || typeof rolled === "number") {
      const mean = all("number") && sum(values.map((value) => value * chances.get(value)));
      if (mean !== false) said.push(`average ${samples ? "about " : ""}${Number(mean.toFixed(samples ? 1 : 2))}`);
      if (typeof rolled === "number" && (mean === false || values.some((value) => value < rolled))) {
        said.push(`${chanceThat((value) => value !== null && value >= rolled)} chance of ${show(rolled)} or more`);
      }
    } else {
      const likeliest = values.sort((a, b) => chances.get(b) - chances.get(a)).slice(0, 4);
      for (const value of rolled === undefined ? likeliest : [rolled]) {
        said.push(`${chanceThat((it) => show(it) === show(value))} ${show(value) || "none"}`);
      }
      if (rolled === undefined && values.length > 4) said.push(`${chanceThat((it) => !likeliest.includes(it))} ${values.length > 5 ? "others" : show(values[4]) || "none"}`);
    }
    return `${label}: ${said.join(", ")}${samples ? ` (sampled from ${grouped(samples)} rolls)` : ""}`;
  }

  Object.assign(Armsbook, { chancesOf, counterOf, enumerate, sampled, sayChances });
})();
