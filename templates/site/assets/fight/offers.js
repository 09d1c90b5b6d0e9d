// Which moves a fighter may make now.
(() => {
  "use strict";
  const { holds, inMelee } = Armsbook;

  /** @type {Scripts["offers"]} */
  function offers(scene, who, target = null, isWanted = () => true) {
    const { fight, rules } = scene;
    const fighter = fight.named(who);
    if (fight.everyone.some((one) => one.due.length)) {
      return rules.moves.filter((move) => move.key === fighter.due[0] && !target && isWanted(move));
    }
    const [isUp, found] = [fight.up.includes(who), /** @type {Fights.Move[]} */ ([])];
    const isTime = (/** @type {Fights.Move} */ { at }) => (at === "turn" ? isUp : at === "any time" && !fighter.out);
    for (const move of rules.moves) {
      if (move.forced && isTime(move) && isLegal(scene, move, who)) return target || !isWanted(move) ? [] : [move];
    }
    for (const move of rules.moves) {
      if (isTime(move) && isWanted(move) && suits(scene, move, who, target) && isLegal(scene, move, who, target)) found.push(move);
    }
    return found;
  }

  /** @type {Scripts["isLegal"]} */
  function isLegal(scene, move, who, target = null) {
    if (move.legal.op === "value") return holds(move.legal.data);
    return holds(scene.askOfMove(move.legal, who, target, (given) => scene.referee.value(move.legal, given)));
  }

  /** @type {Scripts["isLegal"]} */
  function suits(scene, move, who, target) {
    if (!target || move.target === "none") return !target && move.target === "none";
    const other = scene.fight.named(target);
    const one = scene.fight.named(who);
    const isAlly = other.side === one.side;
    if (move.target === "several") return !other.out || heals(scene.rules, move);
    if (isAlly !== (move.target === "ally")) return false;
    if (other.out || target === who) return isAlly && heals(scene.rules, move);
    if (move.target !== "melee") return move.target === "ally" || !(scene.fight.joined && inMelee(one));
    if (!scene.fight.joined) return scene.mayEngage(who, target) && unplaced(scene).every((it) => it === who || it === target);
    // An exchange that only they would start is not given up for another.
    const isFree = !inMelee(one) || one.facing === target || scene.fight.named(one.facing ?? who).facing === who;
    return isFree && scene.engaged(who).includes(target);
  }

  /** A move that mends one of its target's bars is also for oneself and the fallen. @param {Fights.Rules} rules @param {Fights.Move} move */
  function heals({ tracks }, { target, effects }) {
    const bars = tracks.filter(({ worst }) => worst).map(({ input }) => input.key);
    const changes = effects.flatMap((effect) => effect.changes).filter(({ owner, track }) => owner === "target" && bars.includes(track));
    return changes.some(({ how }) => target === "ally" || how === "set");
  }

  /** @type {Scripts["takesOf"]} */
  const takesOf = ({ moves }) => moves.find(({ key, at }) => key === "takes" && at === "after");

  /** @type {Scripts["unplaced"]} */
  function unplaced(scene) {
    const { fight, rules } = scene;
    if (!rules.simultaneous || fight.joined) return [];
    const idle = fight.everyone.filter((one) => !(one.out || one.acted || one.facing || one.apart || scene.engaged(one.name).length));
    return idle.filter((one) => fight.standingAgainst(one).some(({ name }) => scene.mayEngage(one.name, name))).map(({ name }) => name);
  }

  Object.assign(Armsbook, { isLegal, offers, takesOf, unplaced });
})();
