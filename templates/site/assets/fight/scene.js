// A fight, as its game's formulas see it.
(() => {
  "use strict";
  const { Fight, Record, Row, Run, evaluate, holds, refusal, show } = Armsbook;

  /** What formulas can ask of a fighter's place in the fight. @type {[string, Fights.Reader][]} */
  const PLACE = [
    ["name", ({ fighter }) => fighter.name],
    ["side", ({ fighter }) => fighter.side],
    ["acted", ({ fighter }) => fighter.acted],
    ["facing", ({ fighter }) => fighter.facing],
    ["opponents", ({ fighter, scene }) => scene.engaged(fighter.name).length],
    ["attackers", ({ fighter, scene }) => scene.fight.melees.of(fighter.name).attackers],
    ["melee_size", ({ fighter, scene }) => scene.fight.melees.sizeOf(fighter.name)],
  ];

  /** What a move's formulas are given. @type {Map<string, (scene: Scene, who: string, target: string | null) => Value>} */
  const GIVEN = new Map(Object.entries({
    attacker: (scene, who) => scene.fighter(who, true),
    target: (scene, _, target) => (target ? scene.fighter(target) : null),
    pair: (scene, who, target) => (target ? scene.pair(who, target) : null),
    reverse: (scene, who, target) => (target ? scene.pair(target, who) : null),
    round: ({ fight }) => fight.round,
    segment: ({ fight }) => fight.segment,
    fighters: (scene) => (scene.rules.sees_fighters ? scene.standing() : []),
  }));

  /** @implements {Fights.Referee} */
  class Referee {
    #lasting = new Map();

    constructor(/** @type {Program} */ program, { watched = false, stayOut = false } = {}) {
      if (!program.fight) throw refusal("no-fights", "This game has no rules for fights.", "Choose a game with a Party.");
      this.program = program;
      this.rules = program.fight;
      this.watched = watched;
      this.stayOut = stayOut;
      this.tracks = new Map(this.rules.tracks.map((track) => [track.input.key, track]));
      this.between = new Map(this.rules.between.map((track) => [track.input.key, track]));
      this.ofPairs = [...this.between.keys(), "engaged"];
      this.readers = new Map(PLACE);
      for (const key of this.tracks.keys()) this.readers.set(key, (seen) => seen.tracks.get(key) ?? null);
    }

    /** @type {Fights.Referee["lasting"]} */
    lasting(span) {
      if (!this.#lasting.has(span)) {
        const [own, between] = [this.rules.tracks, this.rules.between].map((tracks) => tracks.filter(({ lasts }) => lasts === span));
        this.#lasting.set(span, { own, between });
      }
      return this.#lasting.get(span);
    }

    begin() {
      return new Fight(this.rules.first_segment);
    }

    /** @type {Fights.Referee["value"]} */
    value(node, names) {
      return node.op === "value" ? node.data : evaluate(node, names, new Run(this.program));
    }

    /** @type {Fights.Referee["recall"]} */
    recall(_question, _scene, _one, _other, work) {
      return work();
    }

    procedureOf(/** @type {Fights.Move} */ move) {
      return /** @type {Procedure} */ (this.program.procedures.get(move.procedure));
    }
  }

  /** A fighter's fields, read where they are and never copied. @implements {Fights.Seen} */
  class Seen {
    /** @param {Fights.Scene} scene @param {Fights.Fighter} fighter @param {boolean} asStood @param {Names | null} changes */
    constructor(scene, fighter, asStood, changes = null) {
      this.scene = scene;
      this.fighter = fighter;
      this.asStood = asStood;
      this.changes = changes;
      /** @type {Value[] | null} */
      this.held = null;
    }

    get tracks() {
      return (this.asStood && this.fighter.stood) || this.fighter.tracks;
    }

    /** @param {string} key @returns {Value | undefined} */
    get(key) {
      const changed = this.changes?.get(key);
      if (changed !== undefined) return changed;
      const read = this.scene.referee.readers.get(key);
      return read ? read(this) : this.fighter.row.values.get(key);
    }

    has(/** @type {string} */ key) {
      return this.get(key) !== undefined;
    }

    having(/** @type {[string, Value][]} */ changes) {
      return new Seen(this.scene, this.fighter, this.asStood, new Map(this.changes ? [...this.changes, ...changes] : changes));
    }
  }

  /** It follows the fight as that changes. @implements {Fights.Scene} */
  class Scene {
    /** @param {Fights.Referee} referee @param {Fights.Fight} fight */
    constructor(referee, fight) {
      this.referee = referee;
      this.fight = fight;
      this.rules = referee.rules;
    }

    engaged(/** @type {string} */ name) {
      return this.fight.melees.of(name).opponents;
    }

    fighter(/** @type {string} */ name, asStood = false) {
      const one = this.fight.named(name);
      const then = asStood && one.stood ? 1 : 0;
      if (!one.rows[then]) {
        const row = (one.rows[then] = new Row(one.row.table, name, `${then ? "stood" : "is"}/${name}`, new Seen(this, one, then === 1)));
        row.parts.push(row);
      }
      return one.rows[then];
    }

    /** @param {string} name @param {string} other */
    pair(name, other) {
      const values = this.rules.between.map((track) => this.fight.between(name, other, track));
      values.push(this.engaged(name).includes(other));
      return new Record(this.referee.ofPairs, values);
    }

    /** @type {Fights.Scene["ask"]} */
    ask(node, name = null, other = null, asStood = false) {
      if (node.op === "value") return node.data;
      const work = () => this.referee.value(node, this.#givenToRule(name, other, asStood));
      return name ? this.referee.recall(node, this, this.fighter(name, asStood), other ? this.fighter(other, asStood) : null, work) : work();
    }

    /** @type {Fights.Scene["askOfMove"]} */
    askOfMove(question, who, target, work) {
      const [one, other] = [this.fighter(who, true), target ? this.fighter(target) : null];
      return /** @type {any} */ (this.referee.recall(question, this, one, other, () => work(this.givenToMove(who, target))));
    }

    /** @param {string | null} name @param {string | null} other @param {boolean} asStood */
    #givenToRule(name, other, asStood) {
      /** @type {Names} */
      const names = new Map().set("round", this.fight.round).set("segment", this.fight.segment);
      if (name) names.set("fighter", this.fighter(name, asStood));
      if (name && other) {
        names.set("other", this.fighter(other, asStood));
        names.set("pair", this.pair(name, other)).set("reverse", this.pair(other, name));
      }
      return names;
    }

    /** @param {string} name @param {string} other */
    mayEngage(name, other) {
      return this.engaged(name).includes(other) || holds(this.ask(this.rules.may_engage, name, other));
    }

    conditions(/** @type {string} */ name) {
      return this.rules.conditions.map((node) => show(this.ask(node, name))).filter(Boolean);
    }

    /** @type {Fights.Scene["barOf"]} */
    barOf(name, key) {
      const [track, { row, tracks }] = [this.referee.tracks.get(key), this.fight.named(name)];
      if (!track?.worst) return null;
      const [value, start, worst] = [tracks.get(key), row.values.get(key), this.ask(track.worst, name)].map(Number);
      return { key, label: track.input.label, value, start, worst, way: worst > start ? 1 : -1 };
    }

    isDead(/** @type {string} */ name) {
      return this.conditions(name).includes("Dead");
    }

    /** @type {Fights.Scene["givenToMove"]} */
    givenToMove(who, target) {
      return new Map([...GIVEN].map(([key, give]) => [key, give(this, who, target)]));
    }

    /** @type {Fights.Scene["inputsOfMove"]} */
    inputsOfMove(who, target, chosen) {
      return { get: (key) => GIVEN.get(key)?.(this, who, target) ?? chosen.find((it) => it[0] === key)?.[1] };
    }

    standing() {
      return this.fight.everyone.filter((one) => !one.out && !one.falling).map((one) => this.fighter(one.name));
    }
  }

  Object.assign(Armsbook, { Referee, Scene, Seen });
})();
