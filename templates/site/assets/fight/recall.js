// A forecast asks the same things thousands of times, so whatever rolls no dice is worked out once for each way that it can go.
(() => {
  "use strict";
  const { Record, Referee, Row, Seen, namesIn } = Armsbook;

  // Past this, what was remembered of one question is dropped.
  const MOST_ANSWERS = 20_000;
  const END = Symbol("the end of a list");

  /** @type {Scripts["fieldsIn"]} */
  function fieldsIn(program, formulas) {
    const [fields, nodes] = [new Set(), new Set(formulas)];
    for (const { op, args, data } of nodes) {
      if (op === "field") fields.add(data);
      const called = op === "call" && program.procedures.get(/** @type {string[]} */ (data)[0]);
      for (const node of called ? [...args, ...formulasOf(called)] : args) nodes.add(node);
    }
    return fields;
  }

  /** @type {Scripts["formulasOf"]} */
  const formulasOf = ({ steps, refusals }) => [...steps.map(({ node }) => node), ...refusals.map(([, node]) => node)];
  /** @type {Scripts["optionsOf"]} */
  const optionsOf = ({ inputs }) => inputs.flatMap(({ fill, where }) => [fill ?? [], where ?? []].flat());

  /** @type {(value: Value) => boolean} */
  function holdsFighter(value) {
    if (value instanceof Row) return value.values instanceof Seen;
    return Array.isArray(value) ? value.some(holdsFighter) : value instanceof Record && holdsFighter(value.values);
  }

  /** Where the values so far lead. Most of them never vary, so the first is kept outside the map. */
  class Branch {
    /** @type {unknown} */
    key = END;
    /** @type {Branch | null} */
    first = null;
    /** @type {Map<unknown, Branch> | null} */
    others = null;
    /** @type {Value | undefined} */
    answer = undefined;

    /** @param {unknown} key @returns {Branch} */
    then(key) {
      if (!this.first) [this.key, this.first] = [key, new Branch()];
      if (this.key === key) return this.first;
      let next = (this.others ??= new Map()).get(key);
      if (!next) this.others.set(key, (next = new Branch()));
      return next;
    }
  }

  /** What some formulas have given, by all that they read which can change. */
  class Answers {
    #root = new Branch();
    #size = 0;

    /** @param {Fights.Referee} referee @param {Formula[]} formulas */
    constructor({ program, readers, rules }, formulas) {
      const [fields, names] = [fieldsIn(program, formulas), new Set(formulas.flatMap(namesIn))];
      this.readers = [...readers].flatMap(([key, read]) => (fields.has(key) ? [read] : []));
      this.between = rules.between.filter(({ input }) => fields.has(input.key));
      this.reads = { engaged: fields.has("engaged"), round: names.has("round"), segment: names.has("segment"), fighters: names.has("fighters") };
    }

    /** @param {Branch} from @param {Row} row @returns {Branch} */
    #afterFighter(from, row) {
      const seen = /** @type {Fights.Seen} */ (row.values);
      let branch = from.then(row);
      for (const read of this.readers) branch = branch.then(read(seen));
      if (seen.changes) for (const other of (seen.held ??= [...seen.changes.values()].filter(holdsFighter))) branch = this.#after(branch, other);
      // A condition that changes a figure gives them another row.
      return branch.then(seen.fighter.row);
    }

    /** @param {Branch} from @param {Value | undefined} value @returns {Branch} */
    #after(from, value) {
      if (typeof value !== "object") return from.then(value);
      if (value instanceof Row && value.values instanceof Seen) return this.#afterFighter(from, value);
      if (value instanceof Record) return this.#after(from.then(value.names), value.values);
      if (!Array.isArray(value)) return from.then(value);
      return value.reduce((branch, item) => this.#after(branch, item), from.then(Array)).then(END);
    }

    /** @param {Branch} branch @param {() => Value} work */
    #learn(branch, work) {
      const value = (branch.answer = work());
      if (++this.#size > MOST_ANSWERS) [this.#root, this.#size] = [new Branch(), 0];
      return value;
    }

    /** @param {Value[]} values @param {() => Value} work */
    ofCall(values, work) {
      let branch = this.#root;
      for (const value of values) branch = this.#after(branch, value);
      return branch.answer === undefined ? this.#learn(branch, work) : branch.answer;
    }

    /** @param {Fights.Scene} scene @param {Row} one @param {Row | null} other @param {() => Value} work */
    ofScene(scene, one, other, work) {
      const { fight } = scene;
      if (this.reads.fighters) return work();
      let branch = this.#afterFighter(this.#root, one);
      if (this.reads.round) branch = branch.then(fight.round);
      if (this.reads.segment) branch = branch.then(fight.segment);
      if (other) {
        branch = this.#afterFighter(branch, other);
        if (this.reads.engaged) branch = branch.then(scene.engaged(one.label).includes(other.label));
        for (const track of this.between) {
          branch = branch.then(fight.between(one.label, other.label, track)).then(fight.between(other.label, one.label, track));
        }
      }
      return branch.answer === undefined ? this.#learn(branch, work) : branch.answer;
    }
  }

  /** For one fight, played again and again, and a narrowed program, whose calls it takes over. Nobody who is out comes round. */
  class Forecaster extends Referee {
    /** @type {Map<unknown, Answers>} */
    #answers = new Map();

    constructor(/** @type {Program} */ program) {
      super(program, { stayOut: true });
      /** @type {(formulas: Formula[]) => (node: Formula) => Answers} */
      const answersTo = (formulas) => (node) => this.#answers.get(node.data) ?? this.#begin(node.data, formulas);
      // The same change to a fighter gives the same row, so that calls with it are known again.
      program.copiesBy = answersTo([]);
      for (const procedure of program.procedures.values()) if (!procedure.rolls) procedure.answersTo = answersTo(formulasOf(procedure));
    }

    /** @param {unknown} question @param {Formula[]} formulas */
    #begin(question, formulas) {
      const answers = new Answers(this, formulas);
      this.#answers.set(question, answers);
      return answers;
    }

    /** @type {Fights.Referee["recall"]} */
    recall(question, scene, one, other, work) {
      const answers = this.#answers.get(question) ?? this.#begin(question, "op" in question ? [question] : optionsOf(question));
      return answers.ofScene(scene, one, other, work);
    }
  }

  Object.assign(Armsbook, { Forecaster, fieldsIn, formulasOf, optionsOf });
})();
