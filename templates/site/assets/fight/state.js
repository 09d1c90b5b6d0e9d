// All that has happened in a fight, as far as it still matters.
(() => {
  "use strict";
  const { quoted, refusal } = Armsbook;

  /** Who is in melee with whom. @implements {Fights.Melees} */
  class Melees {
    /** @type {Map<string, Fights.Place>} */
    #places = new Map();

    constructor(/** @type {Fights.Fight} */ fight) {
      for (const { name, facing, apart } of fight.everyone.filter(isActive)) {
        if (!facing || apart || !isActive(fight.named(facing))) continue;
        const [own, theirs] = [this.of(name), this.of(facing)];
        theirs.attackers += 1;
        if (own.opponents.includes(facing)) continue;
        own.opponents.push(facing);
        theirs.opponents.push(name);
      }
    }

    of(/** @type {string} */ name) {
      let place = this.#places.get(name);
      if (!place) this.#places.set(name, (place = { opponents: [], attackers: 0, size: 0 }));
      return place;
    }

    sizeOf(/** @type {string} */ name) {
      if (!this.of(name).size) {
        const melee = new Set([name]);
        for (const member of melee) this.of(member).opponents.forEach((other) => melee.add(other));
        for (const member of melee) this.of(member).size = melee.size;
      }
      return this.of(name).size;
    }
  }

  /** @implements {Fights.Fight} */
  class Fight {
    round = 1;
    /** @type {Map<string, Fights.Fighter>} */
    fighters = new Map();
    /** @type {Fights.Fight["pairs"]} */
    pairs = new Map();
    /** @type {string | null} */
    given = null;
    /** @type {string[]} */
    up = [];
    /** @type {Fights.Fight["winner"]} */
    winner = "draw";
    announced = "";
    joined = false;
    /** @type {Fights.Melees | null} */
    #melees = null;
    /** @type {Fights.Fighter[] | null} */
    #everyone = null;

    constructor(/** @type {number} */ segment) {
      this.segment = segment;
    }

    get everyone() {
      return (this.#everyone ??= [...this.fighters.values()]);
    }

    copy() {
      return new Fight(0).become(this);
    }

    /** @param {Fights.Fight} other @returns {Fights.Fight} */
    become(other) {
      Object.assign(this, other, { fighters: this.fighters, pairs: new Map() });
      for (const one of other.everyone) {
        const own = this.fighters.get(one.name) ?? { ...one, rows: [] };
        this.enter(Object.assign(own, one, { tracks: new Map(one.tracks), stood: one.stood && new Map(one.stood), rows: own.rows }));
      }
      for (const [name, towards] of other.pairs) this.pairs.set(name, new Map([...towards].map(([to, it]) => [to, new Map(it)])));
      return this;
    }

    enter(/** @type {Fights.Fighter} */ fighter) {
      this.fighters.set(fighter.name, fighter);
      this.#everyone = this.#melees = null;
    }

    remove(/** @type {string} */ name) {
      this.fighters.delete(this.named(name).name);
      this.pairs.delete(name);
      for (const towards of this.pairs.values()) towards.delete(name);
      for (const one of this.fighters.values()) if (one.facing === name) one.facing = null;
      this.#everyone = this.#melees = null;
    }

    named(/** @type {string} */ name) {
      const fighter = this.fighters.get(name);
      if (fighter) return fighter;
      throw refusal("bad-event", `Nobody in this fight is called ${quoted(name)}.`);
    }

    /** @type {Fights.Fight["update"]} */
    update(name, changes) {
      const one = this.named(name);
      const [{ facing, apart }, wasActive] = [one, isActive(one)];
      Object.assign(one, changes);
      if (one.facing !== facing || one.apart !== apart || isActive(one) !== wasActive) this.#melees = null;
    }

    /** @returns {Fights.Melees} */
    get melees() {
      return (this.#melees ??= new Melees(this));
    }

    standingAgainst(/** @type {Fights.Fighter} */ fighter) {
      return this.everyone.filter((other) => other.side !== fighter.side && !other.out);
    }

    /** @type {Fights.Fight["between"]} */
    between(name, other, { input }) {
      const value = this.pairs.get(name)?.get(other)?.get(input.key);
      return value === undefined ? input.default : value;
    }

    /** @type {Fights.Fight["setTowards"]} */
    setTowards(name, other, key, value) {
      if (!this.pairs.has(name)) this.pairs.set(name, new Map());
      const towards = this.pairs.get(name);
      if (!towards?.get(other)?.set(key, value)) towards?.set(other, new Map().set(key, value));
    }
  }

  /** @type {Scripts["isActive"]} */
  const isActive = (fighter) => !fighter.out || fighter.stood !== null;

  /** @type {Scripts["inMelee"]} */
  const inMelee = (fighter) => fighter.facing !== null && !fighter.apart;

  Object.assign(Armsbook, { Fight, inMelee, isActive });
})();
