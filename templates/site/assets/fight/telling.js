// A forecast in a game master's words: fight/telling.py in the browser.
(() => {
  "use strict";
  const { MOST_ROUNDS } = Armsbook;

  const TACTICS = [
    "Everyone makes a plain attack with the weapon in hand, at every chance.",
    "A fighter picks the opponent with the fewest attackers, and stays on them.",
    "Nobody flees, and whoever is out stays out.",
  ];
  // How it can end, from best to worst.
  const WAYS = ["Wins with nobody down", "Wins with one down", "Wins with more down", "Draws", "Loses"];
  const MOST_NAMED = 6;
  // A smaller chance would be told as 0 in 10.
  const NOTABLE = 0.05;

  const times = (/** @type {number} */ count) => (count === 1 ? "once" : `${count} times`);

  /** No number of fights shows that a thing is certain. @param {number} wins @param {number} doubt */
  function howOften(wins, doubt) {
    if (wins + doubt > 100) return `at least ${times(Math.max(0, wins - doubt))} in 100`;
    if (wins < doubt) return `at most ${times(wins + doubt)} in 100`;
    return `${times(wins)} in 100 (±${doubt})`;
  }

  /** @type {Scripts["whoFalls"]} */
  function whoFalls(forecast) {
    const falls = forecast.start.everyone
      .filter(({ side, out }) => side === "party" && !out)
      .map(({ name }) => ({ name, chance: forecast.chance(({ fallen }) => fallen.includes(name)) }));
    const likely = falls.filter(({ chance }) => chance >= NOTABLE).sort((a, b) => b.chance - a.chance);
    return likely.slice(0, MOST_NAMED).map(({ name, chance }) => {
      const tenths = Math.round(10 * chance);
      return `${name} falls ${tenths === 10 ? "almost every time" : `${times(tenths)} in 10`}.`;
    });
  }

  /** @type {Scripts["whoWins"]} */
  function whoWins(forecast) {
    const { endings, roundWord } = forecast;
    if (endings.every(({ winner }) => winner === null)) {
      const fights = endings.length === 1 ? "the fight was" : `all ${endings.length.toLocaleString("en")} fights were`;
      return [`Nobody wins: ${fights} still going after ${MOST_ROUNDS} ${roundWord}s.`];
    }
    const [wins, draws] = ["party", "draw"].map((it) => Math.round(100 * forecast.chance(({ winner }) => (winner ?? "draw") === it)));
    const rounds = Math.round(endings.reduce((sum, ending) => sum + ending.rounds, 0) / endings.length);
    const doubt = Math.max(1, Math.round(100 * forecast.margin));
    const length = `in about ${rounds} ${roundWord}${rounds === 1 ? "" : "s"}`;
    return [`The party wins ${howOften(wins, doubt)}, ${length}.`, ...(draws ? [`It is a draw ${times(draws)} in 100.`] : [])];
  }

  /** @type {Scripts["tacticsOf"]} */
  const tacticsOf = ({ roundWord, leftOut }) => [
    ...TACTICS,
    `It is a draw if both sides fall, or after ${MOST_ROUNDS} ${roundWord}s.`,
    ...(leftOut.length ? [`It leaves out: ${leftOut.join(", ")}.`] : []),
  ];

  /** @type {Scripts["chartOf"]} */
  function chartOf(forecast) {
    const wayOf = (/** @type {Fights.Ending} */ { winner, fallen }) => {
      if (winner !== "party") return winner === "foes" ? 4 : 3;
      return Math.min(2, fallen.filter((name) => forecast.start.named(name).side === "party").length);
    };
    const ways = forecast.endings.map(wayOf);
    return WAYS.map((label, at) => [label, ways.filter((way) => way === at).length / ways.length]);
  }

  Object.assign(Armsbook, { chartOf, tacticsOf, whoFalls, whoWins });
})();
