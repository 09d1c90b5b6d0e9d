// What follows by itself after any event: who faces whom, whose turn it is, and who has won.
(() => {
  "use strict";
  const { Run, Scene, conditionsOf, expire, holds, isActive, isLegal, makeMove, number, show, takeStock, wearOff } = Armsbook;

  const ENDINGS = { party: "The party wins.", foes: "The foes win.", draw: "Nobody is left standing." };

  /** @type {Scripts["settle"]} */
  function settle(referee, fight, log) {
    // Two empty rounds show that nobody will ever act.
    for (let tries = 0; tries < 2 * referee.rules.segments + 2; tries++) {
      findOpponents(referee, fight);
      findWinner(fight, log);
      fight.up = upIn(new Scene(referee, fight));
      if (fight.up.length || fight.winner) break;
      const fallen = fight.everyone.filter((one) => one.falling);
      for (const { name } of fallen) fight.update(name, { out: true, falling: false });
      if (!fallen.length) nextSegment(referee, fight, log);
    }
    const clock = fight.up.length ? show(new Scene(referee, fight).ask(referee.rules.clock)) : fight.announced;
    if (clock !== fight.announced) log.push((fight.announced = clock));
  }

  /** @type {Scripts["waiting"]} */
  function waiting(scene) {
    const groups = [];
    for (let ranks = ranksIn(scene); ranks.length; ) {
      const group = firstOf(scene, ranks);
      groups.push(group);
      ranks = ranks.filter(({ name }) => !group.includes(name));
    }
    return groups;
  }

  function upIn(/** @type {Fights.Scene} */ scene) {
    const { everyone, fighters, given, winner } = scene.fight;
    if (winner || everyone.some((one) => one.due.length)) return everyone.filter((one) => one.due.length).map((one) => one.name);
    return given && fighters.get(given)?.out === false ? [given] : firstOf(scene, ranksIn(scene));
  }

  /** @typedef {{name: string, rank: number[]}} Ranked */
  /** Those who have yet to act. @param {Fights.Scene} scene @returns {Ranked[]} */
  function ranksIn(scene) {
    const { acts, order } = scene.rules;
    const ranks = [];
    for (const one of scene.fight.everyone) {
      if (one.acted || !isActive(one) || !holds(scene.ask(acts, one.name, null, true))) continue;
      ranks.push({ name: one.name, rank: order.map((node) => number(scene.ask(node, one.name, null, true))) });
    }
    return ranks;
  }

  /** @param {Ranked} one @param {Ranked} other */
  function lead(one, other) {
    for (let at = 0; at < one.rank.length; at++) if (one.rank[at] !== other.rank[at]) return one.rank[at] - other.rank[at];
    return 0;
  }

  /** @param {Fights.Scene} scene @param {Ranked[]} ranks */
  function firstOf(scene, ranks) {
    const node = scene.rules.waits_for;
    const isFree = (/** @type {Ranked} */ { name }) =>
      !node || !scene.engaged(name).some((other) => ranks.some((it) => it.name === other) && holds(scene.ask(node, name, other, true)));
    /** @param {(it: Ranked) => boolean} counts */
    const highest = (counts) => {
      let [best, names] = [/** @type {Ranked | null} */ (null), /** @type {string[]} */ ([])];
      for (const it of ranks) {
        const ahead = best ? lead(it, best) : 1;
        if (ahead < 0 || !counts(it)) continue;
        if (ahead) names = [it.name];
        else names.push(it.name);
        best = it;
      }
      return names;
    };
    const free = highest(isFree);
    // If all wait for each other, none does.
    return free.length ? free : highest(() => true);
  }

  /** @param {Fights.Referee} referee @param {Fights.Fight} fight */
  function findOpponents(referee, fight) {
    for (const one of fight.everyone) {
      if (one.out && one.stood && !fight.standingAgainst(one).length) fight.update(one.name, { stood: null });
      if (one.facing && (fight.named(one.facing).out || !isActive(one))) fight.update(one.name, { facing: null });
    }
    for (const one of fight.joined ? [] : fight.everyone) {
      if (!isActive(one) || one.facing || one.apart) continue;
      const against = fight.standingAgainst(one);
      if (against.length !== 1) continue;
      const last = against[0].name;
      const scene = new Scene(referee, fight);
      // One who could shoot instead would be counted in the crowd before they had chosen.
      const isAsked = referee.rules.simultaneous && !referee.stayOut;
      if (isAsked && referee.rules.moves.some((move) => move.target === "ranged" && isLegal(scene, move, one.name, last))) continue;
      if (scene.mayEngage(one.name, last)) fight.update(one.name, { facing: last });
    }
  }

  /** @param {Fights.Fight} fight @param {string[]} log */
  function findWinner(fight, log) {
    const side = fight.everyone.find(isActive)?.side;
    const winner = fight.everyone.some((one) => one.side !== side && isActive(one)) ? null : (side ?? "draw");
    if (winner && !fight.winner) log.push(ENDINGS[winner]);
    fight.winner = winner;
  }

  /** @type {Scripts["settle"]} */
  function nextSegment(referee, fight, log) {
    for (const one of fight.everyone) if (one.acted || one.stood) fight.update(one.name, { acted: false, stood: null });
    fight.joined = false;
    if (fight.segment < referee.rules.segments) {
      fight.segment += 1;
      return;
    }
    const names = [...fight.fighters.keys()];
    for (const move of referee.rules.moves.filter((it) => it.at === "round end")) {
      for (const name of names) {
        const scene = new Scene(referee, fight);
        if (isLegal(scene, move, name)) log.push(...makeMove(scene, move, name, null, {}, new Run(referee.program)));
      }
    }
    const scene = new Scene(referee, fight);
    const before = conditionsOf(scene, ...names);
    for (const one of fight.everyone) {
      if (one.notes.length) log.push(...wearOff(scene, one));
      expire(referee, fight, one.name, "round");
    }
    takeStock(referee, fight, before, log);
    fight.round += 1;
    fight.segment = 1;
  }

  Object.assign(Armsbook, { ENDINGS, settle, waiting });
})();
