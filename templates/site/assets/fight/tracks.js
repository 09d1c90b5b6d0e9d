// Changing what is tracked, and letting it run out.
(() => {
  "use strict";
  const { APPLY, Scene, holds } = Armsbook;

  /** @type {Scripts["setOwn"]} */
  function setOwn(fight, name, key, value) {
    if (key === "acted") fight.update(name, { acted: holds(value), stood: null });
    else fight.named(name).tracks.set(key, value);
  }

  /** @type {Scripts["setBetween"]} */
  function setBetween(fight, name, other, track, value) {
    fight.setTowards(name, other, track.input.key, value);
    if (track.shared) fight.setTowards(other, name, track.input.key, value);
  }

  /** @type {Scripts["expire"]} */
  function expire(referee, fight, name, span) {
    const { row, tracks, stood, notes } = fight.named(name);
    const { own, between } = referee.lasting(span);
    for (const { input: { key } } of own) {
      // What an equal has only just done to them is for their next turn.
      if (!notes.some(({ track }) => track === key) && (!stood || APPLY["=="](stood.get(key), tracks.get(key)))) {
        setOwn(fight, name, key, row.values.get(key) ?? null);
      }
    }
    for (const track of between) {
      for (const other of fight.pairs.get(name)?.keys() ?? []) setBetween(fight, name, other, track, track.input.default);
    }
  }

  /** @type {Scripts["endTurn"]} */
  function endTurn(referee, fight, name) {
    expire(referee, fight, name, "turn");
    setOwn(fight, name, "acted", true);
    fight.given = null;
  }

  /** @type {Scripts["conditionsOf"]} */
  const conditionsOf = (scene, ...names) => names.map((name) => ({ name, had: scene.conditions(name) }));

  /** @type {Scripts["takeStock"]} */
  function takeStock(referee, fight, before, log, later = fight.joined) {
    const scene = new Scene(referee, fight);
    for (const { name, had } of before) {
      const was = fight.named(name);
      const isDown = (referee.stayOut && (was.out || was.falling)) || holds(scene.ask(referee.rules.out, name));
      const falling = isDown && !was.out && (later || was.falling);
      if (isDown || was.out || was.falling) fight.update(name, { out: isDown && !falling, falling });
      if (!referee.rules.conditions.length) continue;
      const gained = scene.conditions(name).filter((words) => !had.includes(words) && !was.notes.some((note) => note.name === words)).join(", ");
      if (!gained) continue;
      const last = log.at(-1);
      if (last?.startsWith(`${name} `) && !last.includes(":")) log[log.length - 1] = `${last.slice(0, -1)}: ${gained}.`;
      else log.push(`${name}: ${gained}.`);
    }
  }

  Object.assign(Armsbook, { conditionsOf, endTurn, expire, setBetween, setOwn, takeStock });
})();
