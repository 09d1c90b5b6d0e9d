// How a fight is likely to end, from playing it many times: fight/forecast.py in the browser.
(() => {
  "use strict";
  const { Forecaster, Referee, Scene, formulasOf, namesIn, narrowed, optionsOf, playOut, show } = Armsbook;

  // When time has run out in every fight so far, and so many fighters have tried, nobody can win.
  const HOPELESS = 200;
  // Standard errors either way that hold the true chance 95 times in 100.
  const SURE = 1.96;

  /** @implements {Fights.Forecast} */
  class Forecast {
    /** @type {Fights.Ending[]} */
    endings = [];
    isDone = false;
    #playing;

    /** @param {Program} program @param {Fights.Fight} start @param {number} runs @param {Source} source */
    constructor(program, start, runs, source) {
      const referee = new Forecaster(untold(program));
      this.start = start;
      const unplayed = referee.rules.moves.filter(({ at, plain, forced }) => at === "turn" && !plain && !forced);
      this.leftOut = unplayed.map((move) => referee.procedureOf(move).title);
      this.roundWord = roundWordOf(new Scene(new Referee(program), start));
      this.#playing = this.#play(referee, runs, source);
    }

    /** @param {Fights.Referee} referee @param {number} runs @param {Source} source */
    *#play(referee, runs, source) {
      const scene = new Scene(referee, this.start.copy());
      let isDecided = false;
      while (this.endings.length < runs && (isDecided || this.endings.length * this.start.fighters.size < HOPELESS)) {
        const ending = yield* playOut(scene, this.start, source);
        this.endings.push(ending);
        isDecided ||= ending.winner !== null;
      }
    }

    playFor(/** @type {number} */ milliseconds) {
      const until = performance.now() + milliseconds;
      while (!this.isDone && performance.now() < until) this.isDone = Boolean(this.#playing.next().done);
    }

    /** @type {Fights.Forecast["chance"]} */
    chance(test) {
      return this.endings.filter(test).length / this.endings.length;
    }

    // To the far end of Wilson's interval, which leaves some doubt even when every fight went one way.
    get margin() {
      const [chance, weight] = [this.chance(({ winner }) => winner === "party"), SURE ** 2 / this.endings.length];
      const middle = (chance + weight / 2) / (1 + weight);
      return Math.abs(middle - chance) + Math.sqrt(weight * chance * (1 - chance) + weight ** 2 / 4) / (1 + weight);
    }
  }

  /** The same rules, less what only tells the story. @param {Program} program @returns {Program} */
  function untold(program) {
    const rules = /** @type {Fights.Rules} */ (program.fight);
    const moves = rules.moves.map((move) => ({
      ...move,
      effects: move.effects.filter(({ changes }) => changes.length).map((effect) => ({ ...effect, say: null })),
    }));
    const clock = { op: "value", args: [], data: "" };
    const kept = narrowed(program, program.kept.fights);
    for (const move of moves) dropUnused(/** @type {Procedure} */ (kept.procedures.get(move.procedure)), move);
    return { ...kept, fight: { ...rules, moves, clock, conditions: [] } };
  }

  /** Of all that a move is given, most use only the two fighters. @param {Procedure} procedure @param {Fights.Move} move */
  function dropUnused(procedure, { effects }) {
    const ofEffects = effects.flatMap(({ when, changes }) => [when, ...changes.map(({ value }) => value)]);
    const used = [...formulasOf(procedure), ...optionsOf(procedure), ...ofEffects].flatMap(namesIn);
    procedure.inputs = procedure.inputs.filter(({ key, kind }) => kind !== "given" || used.includes(key));
  }

  /** From the game's clock: "Turn 1, segment 12" gives "turn". @param {Fights.Scene} scene */
  function roundWordOf(scene) {
    const [word, next = ""] = show(scene.ask(scene.rules.clock)).split(" ");
    return /^\p{L}+$/u.test(word) && next.startsWith(String(scene.fight.round)) ? word.toLowerCase() : "round";
  }

  /** @type {Scripts["seededSource"]} */
  function seededSource(seed) {
    let state = seed;
    return (sides) => {
      state = (state + 0x6d2b79f5) | 0;
      let mixed = Math.imul(state ^ (state >>> 15), state | 1);
      mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
      return 1 + Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) * sides) / 2 ** 32);
    };
  }

  Object.assign(Armsbook, { Forecast, seededSource });
})();
