// Runs formulas: language/evaluate.py in the browser. A watched run also grows a tree, for the working.
(() => {
  "use strict";
  const { APPLY, Record, asDice, field, grouped, having, holds, language, listed, makeList } = Armsbook;
  const { Dice, parseDice, refusal, rollDice, tooLarge, whole } = Armsbook;
  const { limits } = language;

  const traceOf = (node, parent) => ({ node, parent, value: null, children: [], faces: [] });

  // Names in places that are known beforehand, which takes far less making than a Map.
  class Frame {
    constructor(places, values) {
      this.places = places;
      this.values = values;
    }

    get(key) {
      const at = this.places.get(key);
      return at === undefined ? at : this.values[at];
    }
  }

  const placesOf = (keys) => new Map(keys.map((key, at) => [key, at]));

  // One evaluation: its dice, and what is left of its budgets.
  class Run {
    constructor(program, source = null, watched = false) {
      this.program = program;
      this.source = source;
      this.effort = limits.effort;
      this.depth = 0;
      this.faces = [];
      this.trace = watched ? traceOf({ op: "list" }, null) : null;
    }

    roll(dice) {
      return rollDice(dice, (sides, which) => this.die(sides, which), this.trace && (this.trace.faces = []));
    }

    call(procedure, given) {
      return resultOf(procedure, perform(procedure, given, this));
    }

    die(sides, which) {
      if (this.faces.length === limits.faces) {
        throw tooLarge(`A roll needs more than ${grouped(limits.faces)} dice.`);
      }
      const face = Armsbook.asShown(this.source(sides, which), sides);
      this.faces.push(face);
      return face;
    }

    spend(effort) {
      this.effort -= effort;
      if (this.effort < 0) throw tooLarge("The rules take too many steps to work out.");
    }
  }

  // The operators that decide for themselves what to evaluate.
  const CONTROL = {
    value: (node) => node.data,
    name(node, names) {
      if (!(names instanceof Frame)) return names.get(node.data);
      if (node.places !== names.places) [node.places, node.at] = [names.places, names.places.get(node.data) ?? -1];
      return names.values[node.at];
    },
    // Only a table's own formulas are on a row: here, those of a foe who is made up.
    row: (node, _, run) => run.row ?? null,
    setting: (node, _, run) => run.program.settings.get(node.data).value,
    table: (node, _, run) => run.program.tables.get(node.data).rows,
    field: (node, names, run) => field(evaluate(node.args[0], names, run), node.data),
    if: ({ args }, names, run) => evaluate(args[holds(evaluate(args[0], names, run)) ? 1 : 2], names, run),
    and: ({ args }, names, run) => !anyIs(false, args, names, run),
    or: ({ args }, names, run) => anyIs(true, args, names, run),
    either: ({ args }, names, run) => evaluate(args[0], names, run) ?? evaluate(args[1], names, run),
    IFERROR: ({ args }, names, run) => Armsbook.ifError(args, names, run),
    each,
    repeat,
    call,
    having(node, names, run) {
      const { args, data } = node;
      const values = valuesOf(args, names, run);
      const copy = () => having(values[0], data[0], values.slice(1).map((value, at) => [data[at + 1], value]));
      return run.program.copiesBy && values[0]?.values?.having ? run.program.copiesBy(node).ofCall(values, copy) : copy();
    },
    assumed: ({ args }, names, run) => evaluate(args[0], names, run),
    d: ({ args }, names, run) => run.roll(oneDie(evaluate(args[0], names, run))),
    roll: ({ args }, names, run) => run.roll(asDice(evaluate(args[0], names, run))),
  };

  const applying = (apply) => ({ args }, names, run) =>
    args.length === 2
      ? apply(evaluate(args[0], names, run), evaluate(args[1], names, run))
      : args.length === 1
        ? apply(evaluate(args[0], names, run))
        : apply(...valuesOf(args, names, run));
  const OPERATORS = new Map([
    ...Object.entries(CONTROL),
    ...Object.entries(APPLY).map(([op, apply]) => [op, applying(apply)]),
  ]);

  function evaluate(node, names, run) {
    const operator = (node.operator ??= OPERATORS.get(node.op));
    if (!run.trace) return operator(node, names, run);
    enter(node, run);
    return leave(operator(node, names, run), run);
  }

  function valuesOf(args, names, run) {
    const values = new Array(args.length);
    for (let at = 0; at < args.length; at++) values[at] = evaluate(args[at], names, run);
    return values;
  }

  function anyIs(wanted, args, names, run) {
    for (const arg of args) if (holds(evaluate(arg, names, run)) === wanted) return true;
    return false;
  }

  function enter(node, run) {
    run.trace = traceOf(node, run.trace);
    run.trace.parent.children.push(run.trace);
  }

  function leave(value, run) {
    run.trace.value = value;
    run.trace = run.trace.parent;
    return value;
  }

  const singleDice = [];

  function oneDie(sides) {
    if (whole(sides) < 1 || sides > limits.sides) {
      throw tooLarge(`A die has 1 to ${grouped(limits.sides)} sides, not ${sides}.`);
    }
    // As notation, 66 sides would be tens and units.
    return (singleDice[sides] ??= new Dice([{ ...parseDice("d6").terms[0], sides }]));
  }

  function each({ args: [source, test, value], data: key }, names, run) {
    const [items, found] = [listed(evaluate(source, names, run)), []];
    run.spend(items.length);
    for (const item of items) {
      const inner = { get: (name) => (name === key ? item : names.get(name)) };
      if (holds(evaluate(test, inner, run))) found.push(evaluate(value, inner, run));
    }
    return makeList(found);
  }

  function repeat({ args: [times, value] }, names, run) {
    const length = Math.max(0, whole(evaluate(times, names, run)));
    if (length > limits.list) throw tooLarge(`A formula repeats at most ${grouped(limits.list)} times.`);
    run.spend(length);
    return makeList(valuesOf(new Array(length).fill(value), names, run));
  }

  function call(node, names, run) {
    const procedure = run.program.procedures.get(node.data[0]);
    const values = valuesOf(node.args, names, run);
    const given = new Frame((node.places ??= placesOf(node.data.slice(1))), values);
    return procedure.answersTo ? procedure.answersTo(node).ofCall(values, () => run.call(procedure, given)) : run.call(procedure, given);
  }

  const isRecord = (value) => (Array.isArray(value) ? value.some(isRecord) : value instanceof Record);

  function resultOf(procedure, done) {
    if (!procedure.gives_record) return done.get(procedure.results[0]);
    const values = procedure.results.map((result) => done.get(result));
    if (isRecord(values)) throw tooLarge(`A result of ${procedure.key} holds all the results of a call.`);
    return new Record(procedure.results, values);
  }

  // A blank takes its default, and a blank part is the item's first.
  const defaultOf = (input, names) => (input.of ? names.get(input.of) : input.default);

  // The inputs of a procedure, and the value of each of its steps.
  function perform(procedure, given, run) {
    run.spend(1);
    if (run.depth === limits.depth) {
      throw tooLarge(`${procedure.title} calls itself more than ${limits.depth} times.`);
    }
    const { inputs, steps } = procedure;
    const values = new Array(inputs.length + steps.length);
    const places = (procedure.places ??= placesOf([...inputs, ...steps].map(({ key }) => key)));
    const names = new Frame(places, values);
    for (const input of inputs) values[places.get(input.key)] = given.get(input.key) ?? defaultOf(input, names);
    // Whether a roll is allowed is no part of its working.
    const watching = run.trace;
    run.trace = null;
    for (const [reason, condition] of procedure.refusals) {
      if (holds(evaluate(condition, names, run))) throw refusal("refused", reason, "Change the inputs.");
    }
    run.trace = watching;
    run.depth += 1;
    for (const step of steps) {
      if (run.trace) enter({ op: "step", data: step }, run);
      const value = evaluate(step.node, names, run);
      values[places.get(step.key)] = run.trace ? leave(value, run) : value;
    }
    run.depth -= 1;
    return names;
  }

  Object.assign(Armsbook, { OPERATORS, Run, defaultOf, evaluate, perform });
})();
