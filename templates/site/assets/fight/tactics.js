// Plain tactics, and a fight played out by them.
(() => {
  "use strict";
  const { Run, happen, isActive, offers, refusal } = Armsbook;

  const MOST_ROUNDS = 100;
  // For each fighter in each segment. Rules that allow more never let a turn end.
  const MOST_EVENTS = 50;
  // Looking at the clock costs as much as a simple event.
  const PAUSE_AFTER = 8;

  /** @type {Scripts["playOut"]} */
  function* playOut(scene, start, source) {
    const { referee } = scene;
    const allowed = MOST_EVENTS * referee.rules.segments * start.fighters.size;
    const fight = scene.fight.become(start);
    let [round, events] = [start.round, 0];
    while (fight.up.length && !fight.winner && fight.round < start.round + MOST_ROUNDS) {
      events = fight.round === round ? events + 1 : 1;
      round = fight.round;
      if (events > allowed) {
        throw refusal("endless-round", "A round of this fight never ends.", "See that each plain or forced move takes the fighter's turn.");
      }
      happen(scene, nextFacing(scene, source) ?? nextTurn(scene, source), new Run(referee.program, source));
      if (events % PAUSE_AFTER === 1) yield;
    }
    const rounds = fight.winner ? Math.min(fight.round - start.round + 1, MOST_ROUNDS) : MOST_ROUNDS;
    return { winner: fight.winner, rounds, fallen: fight.everyone.filter((one) => one.out).map((one) => one.name) };
  }

  /** @type {Scripts["nextFacing"]} */
  function nextFacing(scene, source) {
    const { fight } = scene;
    for (const one of fight.joined ? [] : fight.everyone) {
      if (!isActive(one) || one.facing || one.apart) continue;
      const withinReach = fight.standingAgainst(one).filter(({ name }) => scene.mayEngage(one.name, name));
      if (withinReach.length) return { do: "face", who: one.name, target: leastBeset(fight, withinReach, source) };
    }
    return null;
  }

  /** @param {Fights.Scene} scene @param {Source} source @returns {Fights.Event} */
  function nextTurn(scene, source) {
    const { fight } = scene;
    const fighter = fight.named(fight.up[0]);
    for (const target of [fighter.facing ?? leastBeset(fight, fight.standingAgainst(fighter), source), null]) {
      const [move] = offers(scene, fighter.name, target, (it) => it.plain || it.forced || it.at === "start");
      if (move) return { do: "move", move: move.key, who: fighter.name, target };
    }
    return { do: "pass", who: fighter.name };
  }

  /** @param {Fights.Fight} fight @param {Fights.Fighter[]} fighters @param {Source} source */
  function leastBeset({ everyone }, fighters, source) {
    const attackers = fighters.map(({ name }) => everyone.filter((one) => one.facing === name).length);
    const fewest = Math.min(...attackers);
    const equals = fighters.filter((_, at) => attackers[at] === fewest);
    return equals[equals.length > 1 ? source(equals.length) - 1 : 0]?.name ?? null;
  }

  Object.assign(Armsbook, { MOST_ROUNDS, nextFacing, playOut });
})();
