// Making a move: its steps are worked out, and then its effects happen.
(() => {
  "use strict";
  const { APPLY, absorb, conditionsOf, endTurn, holds, inMelee, isLegal, perform, readInputs, setBetween } = Armsbook;
  const { setOwn, show, takeStock } = Armsbook;

  /** @type {Scripts["makeMove"]} */
  function makeMove(scene, move, who, target, typed, run) {
    const { referee, fight } = scene;
    const procedure = referee.procedureOf(move);
    const engaged = move.then ? scene.engaged(who) : [];
    const chosen = scene.askOfMove(procedure, who, target, (given) =>
      [...readInputs(procedure, Object.entries(typed), referee.program, given)].filter(([key]) => !given.has(key)),
    );
    turnFor(scene, move, who, target);
    const names = perform(procedure, scene.inputsOfMove(who, target, chosen), run);

    const log = /** @type {string[]} */ ([]);
    const changes = /** @type {{change: Fights.Change, amount: Value}[]} */ ([]);
    for (const effect of move.effects) {
      if (!holds(referee.value(effect.when, names))) continue;
      const words = effect.say && show(referee.value(effect.say, names));
      if (words) log.push(`${words}.`);
      for (const change of effect.changes) changes.push({ change, amount: referee.value(change.value, names) });
    }
    const before = target && target !== who ? conditionsOf(scene, target, who) : conditionsOf(scene, who);
    if (move.at === "turn") {
      if (target && target !== who && fight.up.includes(target) && !fight.named(target).stood) {
        fight.update(target, { stood: new Map(fight.named(target).tracks) });
      }
      endTurn(referee, fight, who);
    }
    for (const { change, amount } of changes) apply(scene, change, amount, who, target ?? who, log);
    takeStock(referee, fight, before, log, referee.rules.simultaneous && move.at !== "round end");

    const following = move.then && referee.rules.moves.find((it) => it.key === move.then);
    if (!following) return log;
    for (const other of engaged) {
      if (isLegal(scene, following, who, other)) log.push(...makeMove(scene, following, who, other, {}, run));
    }
    return log;
  }

  /** @type {Scripts["turnFor"]} */
  function turnFor({ rules, fight }, move, who, target) {
    if (!target || (move.target !== "melee" && move.target !== "ranged")) return;
    const [apart, other] = [move.target === "ranged", fight.named(target)];
    if (!(fight.joined && inMelee(fight.named(who)))) fight.update(who, { facing: target, apart });
    if (!(apart || other.facing || other.apart)) fight.update(target, { facing: who });
    fight.joined ||= rules.simultaneous && !apart;
  }

  /** @type {(how: Fights.Change["how"], old: Value | undefined, amount: Value) => Value} */
  const changed = (how, old, amount) => (how === "set" ? amount : APPLY[how === "gain" ? "+" : "-"](old ?? null, amount));

  /** @type {(scene: Fights.Scene, change: Fights.Change, amount: Value, who: string, target: string, log: string[]) => void} */
  function apply(scene, { how, owner, track: key }, given, who, target, log) {
    const { referee, fight } = scene;
    const [name, other] = owner === "attacker" || owner === "pair" ? [who, target] : [target, who];
    const between = (owner === "pair" || owner === "reverse") && referee.between.get(key);
    if (between) return setBetween(fight, name, other, between, changed(how, fight.between(name, other, between), given));
    const [one, sign] = [fight.named(name), how === "gain" ? 1 : -1];
    const amount = how !== "set" && one.notes.length ? sign * absorb(scene, name, key, sign * Number(given), log) : given;
    setOwn(fight, name, key, changed(how, one.tracks.get(key), amount));
    // What they do themselves before the turn that they are owed, such as drawing a weapon, counts in it.
    if (name === who) one.stood?.set(key, changed(how, one.stood.get(key), amount));
  }

  Object.assign(Armsbook, { makeMove, turnFor });
})();
