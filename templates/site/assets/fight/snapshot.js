// A fight's state as plain JSON, in parts, so that an entry of the log need keep only the parts that it changed.
// Nothing is replayed to load it, so what has happened stands whatever becomes of the rules.
(() => {
  "use strict";
  const { carried, changedTracks, fighterOf, readKept, refigure, settle, show, takeStock, unlessRefused } = Armsbook;

  /** @type {Scripts["isMember"]} */
  const isMember = (program, { name, table, row }) => table === program.fighters[0] && name === row;

  /** @type {Scripts["snapshotOf"]} */
  function snapshotOf(referee, fight, earlier) {
    const { round, segment, given, announced, joined } = fight;
    /** @type {Fights.State} */
    const state = { time: { round, segment, given, announced, joined }, names: [...fight.fighters.keys()] };
    state.title = earlier.title ?? "";
    const wounds = new Map(Object.entries(earlier.wounds ?? {}));
    for (const fighter of fight.everyone) {
      const { name, first, side, base: row, acted, facing, apart, due, figures, falling, notes } = fighter;
      const [tracks, stood] = [changedTracks(row, fighter.tracks), fighter.stood && changedTracks(row, fighter.stood)];
      state[`fighter:${name}`] = { side, table: row.table, row: row.label, tracks, acted, facing, apart, due, stood, figures, falling };
      Object.assign(state[`fighter:${name}`], { first, cells: row.cells, notes: notes.length ? notes : undefined });
      if (isMember(referee.program, { name: first ?? name, table: row.table, row: row.label })) wounds.set(row.label, carried(referee, fighter));
    }
    for (const [name, towards] of fight.pairs) {
      for (const [other, tracks] of towards) {
        const texts = Object.fromEntries([...tracks].map(([track, value]) => [track, show(value)]));
        state[`pair:${JSON.stringify([name, other])}`] = { name, other, tracks: texts };
      }
    }
    state.wounds = Object.fromEntries([...wounds].filter(([, tracks]) => Object.keys(tracks).length));
    return state;
  }

  /** @type {Scripts["restore"]} */
  function restore(referee, state) {
    const fight = Object.assign(referee.begin(), state.time);
    /** @type {string[]} */
    const lost = [];

    /** @type {(declared: Map<string, Fights.Track>, texts: Fights.Texts, whose: string) => [string, Value][]} */
    function read(declared, texts, whose) {
      return Object.entries(texts).flatMap(([key, text]) => {
        const track = declared.get(key);
        const value = track && unlessRefused(() => readKept(referee, track, text), () => undefined);
        if (value === undefined) lost.push(`${track?.input.label ?? key} of ${whose} (${text})`);
        return value === undefined ? [] : [[key, value]];
      });
    }

    for (const name of state.names ?? []) {
      const kept = state[`fighter:${name}`];
      const fresh = unlessRefused(() => fighterOf(referee, { ...kept, name }), () => null);
      if (!fresh) {
        lost.push(name);
        continue;
      }
      const tracksOf = (/** @type {Fights.Texts} */ texts) => new Map([...fresh.tracks, ...read(referee.tracks, texts, name)]);
      const due = kept.due.filter((key) => referee.rules.moves.some((move) => move.key === key && move.at === "start"));
      const [tracks, stood] = [tracksOf(kept.tracks), kept.stood && tracksOf(kept.stood)];
      const { acted, facing, apart, figures, first, falling = false, notes = [] } = kept;
      fight.enter(refigure({ ...fresh, tracks, stood, due, acted, facing, apart, figures, first, falling, notes }));
    }
    for (const { name, facing } of fight.everyone) {
      if (facing !== null && !fight.fighters.has(facing)) fight.update(name, { facing: null });
    }
    for (const part of Object.keys(state).filter((key) => key.startsWith("pair:"))) {
      const { name, other, tracks } = state[/** @type {`pair:${string}`} */ (part)];
      if (!fight.fighters.has(name) || !fight.fighters.has(other)) continue;
      for (const [key, value] of read(referee.between, tracks, name)) fight.setTowards(name, other, key, value);
    }
    takeStock(referee, fight, fight.everyone.map(({ name }) => ({ name, had: [] })), [], false);
    settle(referee, fight, []);
    return { fight, lost: [...new Set(lost)] };
  }

  /** @type {Scripts["partsChanged"]} */
  function partsChanged(before, after) {
    const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = [...new Set([...old.keys(), ...now.keys()])];
    const changed = keys.filter((key) => JSON.stringify(old.get(key)) !== JSON.stringify(now.get(key)));
    return Object.fromEntries(changed.map((key) => [key, old.get(key) ?? null]));
  }

  /** @type {Scripts["stateBefore"]} */
  function stateBefore(state, entry) {
    /** @type {object} */
    const parts = Object.fromEntries(Object.entries({ ...state, ...entry.before }).filter(([, part]) => part !== null));
    return /** @type {Fights.State} */ (parts);
  }

  Object.assign(Armsbook, { isMember, partsChanged, restore, snapshotOf, stateBefore });
})();
