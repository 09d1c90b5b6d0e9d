// The step function: a fight and an event give the next fight.
(() => {
  "use strict";
  const { APPLY, Run, Scene, TypedFaces, conditionsOf, endTurn, expire, isActive, isLegal, language, makeMove } = Armsbook;
  const { offers, purposeOf, quoted, readInput, refusal, setBetween, setOwn, settle, show, strip } = Armsbook;
  const { baseOf, takeStock, setNotes, takesOf } = Armsbook;

  /** @param {string} message @param {string} fix */
  const bad = (message, fix) => refusal("bad-event", message, fix);

  /** A run on the dice that an event gives: faces, or totals. It notes each roll, and what it is for. */
  class Given extends Run {
    /** @type {Fights.Stepped["rolls"]} */
    rolls = [];
    /** The target in hand, where a move has several. */
    aim = "";

    /** @param {Fights.Referee} referee @param {Fights.Event} event @param {Source | null} source For any further dice. */
    constructor({ program, watched }, event, source) {
      const typed = new TypedFaces(event.do === "move" ? (event.faces ?? []) : []);
      /** @type {Source} */
      const next = (sides, which) => (source && typed.used === typed.faces.length ? source(sides) : typed.next(sides, () => this.#purpose(which)));
      super(program, next, watched);
      this.typed = typed;
      this.cast = new Map("who" in event ? [["attacker", event.who]] : []);
    }

    #purpose(/** @type {{half: boolean} | undefined} */ which = undefined) {
      return purposeOf(this, which, this.cast) + this.aim;
    }

    /** @param {Dice} dice @returns {number} */
    roll(dice) {
      if (this.trace) this.rolls.push({ dice, trace: this.trace, purpose: this.#purpose() });
      const next = this.typed.faces[this.typed.used];
      if (typeof next !== "object") return super.roll(dice);
      this.typed.used += 1;
      this.faces.push(next);
      return next.total;
    }
  }

  /** @type {Scripts["step"]} */
  function step(referee, before, event, source = null) {
    const [fight, run] = [before.copy(), new Given(referee, event, source)];
    const log = happen(new Scene(referee, fight), event, run);
    run.typed.finish();
    const { faces, rolls, trace } = run;
    return { fight, log, faces, rolls, trace };
  }

  /** @type {Scripts["happen"]} */
  function happen(scene, event, run) {
    const log = /** @type {Fights.Happening<Fights.Event["do"]>} */ (EVENTS[event.do])(scene, event, run);
    settle(scene.referee, scene.fight, log);
    return log;
  }

  /** @type {Scripts["fighterOf"]} */
  function fighterOf(referee, entrant) {
    const [{ name, side }, row] = [entrant, baseOf(referee.program, entrant)];
    const tracks = new Map([...referee.tracks.keys()].map((key) => [key, row.values.get(key) ?? null]));
    const place = { acted: false, facing: null, apart: false, out: false, falling: false, due: [], stood: null };
    return { name, side, row, base: row, tracks, notes: [], rows: [], ...place };
  }

  /** @param {Map<string, Fights.Track>} tracks @param {string} key */
  function trackOf(tracks, key) {
    const track = tracks.get(key);
    if (!track) throw bad(`This game does not track ${quoted(key)}.`, "");
    return track;
  }

  /** @type {Scripts["readKept"]} */
  const readKept = (referee, { input }, text) =>
    readInput({ ...input, min: null, max: null, required: false }, strip(text), new Map(), referee.program);

  /** by-hand.js adds more. @type {Scripts["EVENTS"]} */
  const EVENTS = {
    move(scene, { move: key, who, target = null, others = [], options = {} }, run) {
      const byHand = takesOf(scene.rules);
      if (byHand?.key === key) {
        scene.fight.update(who, { stood: null });
        return makeMove(scene, byHand, who, null, options, run);
      }
      const [move] = offers(scene, who, target, (it) => it.key === key);
      if (!move || others.some((other) => move.target !== "several" || !offers(scene, who, other).includes(move))) {
        throw bad(`${who} cannot make the move ${quoted(key)} now.`, "Choose one that is on offer.");
      }
      if (move.at === "start") scene.fight.update(who, { due: scene.fight.named(who).due.slice(1) });
      if (!others.length) return makeMove(scene, move, who, target, options, run);
      // Only the last of them takes the turn.
      return [target, ...others].flatMap((one, at) => {
        if (run instanceof Given) run.aim = `, at ${one}`;
        return makeMove(scene, at < others.length ? { ...move, at: "after" } : move, who, one, options, run);
      });
    },

    join({ referee, fight }, { fighters }) {
      const most = language.limits.fighters;
      if (fight.fighters.size + fighters.length > most) {
        throw refusal("too-large", `A fight has at most ${most} fighters.`, "Split it in two.");
      }
      for (const entrant of fighters) {
        if (!entrant.name || fight.fighters.has(entrant.name)) {
          throw bad(`The name ${quoted(entrant.name)} is taken.`, "Give each fighter a name of their own.");
        }
        const fighter = fighterOf(referee, entrant);
        for (const [key, text] of Object.entries(entrant.tracks ?? {})) fighter.tracks.set(key, readKept(referee, trackOf(referee.tracks, key), text));
        fight.enter(fighter);
      }
      const [names, log] = [fighters.map((it) => it.name), /** @type {string[]} */ ([])];
      takeStock(referee, fight, names.map((name) => ({ name, had: [] })), log);
      const scene = new Scene(referee, fight);
      const opening = referee.rules.moves.filter((move) => move.at === "start");
      for (const name of names) {
        fight.update(name, { due: opening.filter((move) => isLegal(scene, move, name)).map((move) => move.key) });
      }
      return [`${names.join(", ")} ${names.length > 1 ? "join" : "joins"} the fight.`, ...log];
    },

    set(scene, { who, other, track: key, value: text }) {
      const { referee, fight } = scene;
      const track = trackOf(other ? referee.between : referee.tracks, key);
      const [typed, before] = [readInput(track.input, strip(text), new Map(), referee.program), conditionsOf(scene, who)];
      const isMore = track.worst && strip(text).startsWith("+");
      const value = isMore ? APPLY["+"](fight.named(who).tracks.get(key), typed) : typed;
      if (other) {
        setBetween(fight, who, fight.named(other).name, track, value);
      } else {
        setOwn(fight, who, key, value);
        fight.update(who, { stood: null });
      }
      const log = [
        `${track.input.label} of ${other ? `${who} and ${other}` : who} is set to ${show(value) || "none"}.`,
      ];
      takeStock(referee, fight, before, log);
      return log;
    },

    face(scene, { who, target }) {
      const fighter = scene.fight.named(who);
      if (scene.fight.joined) throw bad("Who faces whom holds from the first blow of a round to its end.", "Wait, or undo that blow.");
      const isOpponent = scene.fight.standingAgainst(fighter).some((other) => other.name === target);
      if (target && !(isActive(fighter) && isOpponent && scene.mayEngage(who, target))) {
        throw bad(`${who} cannot face ${target} now.`, "Choose another opponent.");
      }
      scene.fight.update(who, { facing: target, apart: !target });
      return [target ? `${who} faces ${target}.` : `${who} stands apart.`];
    },

    pass(scene, { who }) {
      const { referee, fight } = scene;
      const [{ due }, log] = [fight.named(who), [`${who} does nothing.`]];
      if (!fight.up.includes(who)) throw bad(`It is not the turn of ${who}.`, "Give them the turn first.");
      const before = conditionsOf(scene, who);
      if (due.length) fight.update(who, { due: due.slice(1) });
      else endTurn(referee, fight, who);
      takeStock(referee, fight, before, log, referee.rules.simultaneous);
      return log;
    },

    turn({ fight }, { who }) {
      if (fight.named(who).out) throw bad(`${who} is out of the fight.`, "Correct their numbers first.");
      fight.given = who;
      fight.update(who, { acted: false });
      return [`${who} is given the turn.`];
    },

    leave({ fight }, { who }) {
      fight.remove(who);
      return [`${who} leaves the fight.`];
    },

    rest(scene, { who }) {
      const { referee, fight } = scene;
      if (scene.isDead(who)) throw bad(`${who} is dead, and no rest will mend that.`, "Change their numbers instead.");
      const [before, log] = [conditionsOf(scene, who), [`${who} is rested and healed.`]];
      fight.update(who, { stood: null });
      log.push(...setNotes(fight.named(who), []));
      for (const span of ["turn", "round", "until rested"]) expire(referee, fight, who, span);
      takeStock(referee, fight, before, log);
      return log;
    },
  };

  Object.assign(Armsbook, { EVENTS, fighterOf, happen, readKept, step });
})();
