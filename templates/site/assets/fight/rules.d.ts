// The fight engine's types, for the type checker.

declare namespace Fights {
  type Side = "party" | "foes";
  type Tracks = Map<string, Value>;
  /** Values by key, as a person would type them. */
  type Texts = { [key: string]: string };

  type Figures = { [key: string]: number | null };

  interface Track {
    input: Input;
    lasts: string;
    shared: boolean;
    worst: Formula | null;
    boxes: Formula | null;
  }

  interface Change {
    how: "set" | "gain" | "lose";
    owner: string;
    track: string;
    value: Formula;
  }

  interface Move {
    key: string;
    procedure: string;
    at: string;
    target: string;
    legal: Formula;
    effects: { when: Formula; changes: Change[]; say: Formula | null }[];
    plain: boolean;
    forced: boolean;
    then: string | null;
  }

  interface Rules {
    tracks: Track[];
    between: Track[];
    moves: Move[];
    out: Formula;
    clock: Formula;
    acts: Formula;
    order: Formula[];
    may_engage: Formula;
    waits_for: Formula | null;
    conditions: Formula[];
    numbers: [string, Formula][];
    segments: number;
    first_segment: number;
    sees_fighters: boolean;
    simultaneous: boolean;
  }

  /** So much of a figure or a track. */
  interface Amount {
    key: string;
    label: string;
    by: number;
  }

  /** A condition, or anything else that is put on a fighter by hand. */
  interface Note {
    name: string;
    /** How many are left, counting this one. Null lasts until it is ended. */
    rounds: number | null;
    /** A yes-or-no track of the game's that it keeps on. */
    track?: string;
    figure?: Amount;
    /** Taken off at the end of each round. */
    drain?: Amount;
    /** Lost before the track itself is. */
    temporary?: Amount;
  }

  /** A total that is asked for. Its answer gives the dice, or a further question about the same ones. */
  interface Call {
    what: string;
    purpose: string;
    answer(total: number): Face[] | Call;
  }

  interface Fighter {
    name: string;
    side: Side;
    row: Row;
    tracks: Tracks;
    acted: boolean;
    facing: string | null;
    apart: boolean;
    out: boolean;
    /** Under simultaneous rules, felled in this segment, and fighting on until it ends. */
    falling: boolean;
    due: string[];
    stood: Tracks | null;
    /** As formulas see them: now, and as they stood. */
    rows: Row[];
    /** What the page has changed in their row, by column. */
    figures?: Figures;
    /** Their row before any of that, and before their notes. */
    base: Row;
    /** Replaced and never changed, so a copy of the fight shares them. */
    notes: Note[];
    /** The name that they joined under, if they have been renamed. */
    first?: string;
  }

  interface Place {
    opponents: string[];
    attackers: number;
    size: number;
  }

  interface Melees {
    of(name: string): Place;
    sizeOf(name: string): number;
  }

  interface Seen extends Cells {
    scene: Scene;
    fighter: Fighter;
    readonly tracks: Tracks;
    /** What a formula has made different, in a copy. */
    changes: Names | null;
    /** Those of the changes that hold other fighters, once a forecast has looked. */
    held: Value[] | null;
  }

  type Reader = (seen: Seen) => Value;

  interface Fight {
    round: number;
    segment: number;
    fighters: Map<string, Fighter>;
    readonly everyone: Fighter[];
    /** What has changed from one fighter towards another. */
    pairs: Map<string, Map<string, Tracks>>;
    readonly melees: Melees;
    /** Under simultaneous rules, blows have been struck in this segment. */
    joined: boolean;
    given: string | null;
    up: string[];
    winner: Side | "draw" | null;
    announced: string;
    copy(): Fight;
    /** As `other` stands. It keeps its own fighters, and so the rows that formulas know them by. */
    become(other: Fight): Fight;
    enter(fighter: Fighter): void;
    remove(name: string): void;
    named(name: string): Fighter;
    update(name: string, changes: Partial<Fighter>): void;
    standingAgainst(fighter: Fighter): Fighter[];
    between(name: string, other: string, track: Track): Value;
    setTowards(name: string, other: string, key: string, value: Value): void;
  }

  interface Referee {
    program: Program;
    rules: Rules;
    watched: boolean;
    stayOut: boolean;
    tracks: Map<string, Track>;
    between: Map<string, Track>;
    /** The fields of a pair, and those of a fighter that are not simply their row's. */
    ofPairs: string[];
    /** The tracks of a fighter, and those between two, that last so long. */
    lasting(span: string): { own: Track[]; between: Track[] };
    readers: Map<string, Reader>;
    /** What `work` gives for a formula, or for the options of a move, about one fighter or two. */
    recall(question: Formula | Procedure, scene: Scene, one: Row, other: Row | null, work: () => Value): Value;
    begin(): Fight;
    value(node: Formula, names: Known): Value;
    procedureOf(move: Move): Procedure;
  }

  interface Scene {
    referee: Referee;
    fight: Fight;
    rules: Rules;
    engaged(name: string): string[];
    fighter(name: string, asStood?: boolean): Row;
    ask(node: Formula, name?: string | null, other?: string | null, asStood?: boolean): Value;
    askOfMove<Answer extends Value>(question: Formula | Procedure, who: string, target: string | null, work: (given: Names) => Answer): Answer;
    mayEngage(name: string, other: string): boolean;
    conditions(name: string): string[];
    barOf(name: string, key: string): Bar | null;
    isDead(name: string): boolean;
    givenToMove(who: string, target: string | null): Names;
    /** The same and the `chosen` options, each worked out only if it is asked for. */
    inputsOfMove(who: string, target: string | null, chosen: [string, Value][]): Known;
  }

  /** So many of one row, on one side. */
  interface Line {
    row: Row;
    number: number;
    side: Side;
  }

  interface Entrant {
    name: string;
    table: string;
    row: string;
    side: Side;
    tracks?: Texts;
    /** Those of a foe who is made up. */
    cells?: Texts;
  }

  interface Events {
    join: { fighters: Entrant[] };
    move: { move: string; who: string; target?: string | null; others?: string[]; options?: Texts; faces?: Face[] };
    set: { who: string; other?: string; track: string; value: string };
    face: { who: string; target: string | null };
    pass: { who: string };
    turn: { who: string };
    leave: { who: string };
    rest: { who: string };
    figure: { who: string; key: string; label: string; value: number | null };
    wound: { who: string; track: string; amount: number; less?: { key: string; label: string } };
    heal: { who: string; track: string; amount: number };
    note: { who: string; note: Note };
    unnote: { who: string; name: string };
    rename: { who: string; name: string };
  }
  type Event<Kind extends keyof Events = keyof Events> = { [It in Kind]: { do: It } & Events[It] }[Kind];
  type Happening<Kind extends keyof Events> = (scene: Scene, event: Event<Kind>, run: Run) => string[];

  interface Stepped {
    fight: Fight;
    log: string[];
    faces: Face[];
    /** These two only if the referee is watched. */
    rolls: { dice: Dice; trace: Trace; purpose: string }[];
    trace: Trace | null;
  }

  interface Ending {
    /** Null if time ran out. */
    winner: Fight["winner"];
    rounds: number;
    fallen: string[];
  }

  interface Forecast {
    start: Fight;
    /** What the game calls a round. */
    roundWord: string;
    /** The titles of the moves that plain tactics never make. */
    leftOut: string[];
    endings: Ending[];
    isDone: boolean;
    /** How far out the party's chance may be. */
    readonly margin: number;
    /** Stops in the middle of a fight if need be, and goes on from there the next time. */
    playFor(milliseconds: number): void;
    chance(test: (ending: Ending) => boolean): number;
  }

  interface Bar {
    key: string;
    label: string;
    value: number;
    start: number;
    worst: number;
    /** 1 if wounds raise it, and -1 if they lower it. */
    way: number;
  }
}

interface Scripts {
  Fight: new (segment: number) => Fights.Fight;
  Referee: new (program: Program, options?: { watched?: boolean; stayOut?: boolean }) => Fights.Referee;
  Scene: new (referee: Fights.Referee, fight: Fights.Fight) => Fights.Scene;
  Seen: abstract new (...parts: never) => Fights.Seen;
  ENDINGS: { party: string; foes: string; draw: string };

  /** Leaves `fight` as it is. Dice are the event's own `faces`, and then come from `source`. */
  step(referee: Fights.Referee, fight: Fights.Fight, event: Fights.Event, source?: Source | null): Fights.Stepped;
  EVENTS: { [Kind in keyof Fights.Events]?: Fights.Happening<Kind> };
  /** The first roll that the event's faces do not cover. The referee must be watched. */
  nextCall(referee: Fights.Referee, fight: Fights.Fight, event: Fights.Event<"move">): Fights.Call | null;
  /** As `step`, but changes the scene's fight, and gives only the sentences. */
  happen(scene: Fights.Scene, event: Fights.Event, run: Run): string[];
  settle(referee: Fights.Referee, fight: Fights.Fight, log: string[]): void;
  /** Who has yet to act in this segment, in order as things stand. Each group acts together. */
  waiting(scene: Fights.Scene): string[][];
  /** Standing, or put out by an equal and still owed their turn. */
  isActive(fighter: Fights.Fighter): boolean;

  /** The legal moves at that target, or those that have none, in the game's order. */
  offers(scene: Fights.Scene, who: string, target?: string | null, isWanted?: (move: Fights.Move) => boolean): Fights.Move[];
  /** Under simultaneous rules, those who must face someone or stand apart before the first blow. */
  unplaced(scene: Fights.Scene): string[];
  inMelee(fighter: Fights.Fighter): boolean;
  isLegal(scene: Fights.Scene, move: Fights.Move, who: string, target?: string | null): boolean;
  /** Changes the scene's fight, and gives the sentences that tell of it. */
  makeMove(scene: Fights.Scene, move: Fights.Move, who: string, target: string | null, typed: Fights.Texts, run: Run): string[];
  /** Turns the fighters to each other as the move does. */
  turnFor(scene: Fights.Scene, move: Fights.Move, who: string, target: string | null): void;

  /** The game's own move for a wound that is given by hand, if it has one. */
  takesOf(rules: Fights.Rules): Fights.Move | undefined;

  /** Unhurt, and in no fight yet. */
  fighterOf(referee: Fights.Referee, entrant: Fights.Entrant): Fights.Fighter;
  baseOf(program: Program, entrant: Pick<Fights.Entrant, "table" | "row" | "cells">): Row;
  /** A row as it would be typed on the Foes sheet. */
  cellsOf(program: Program, row: Row): Fights.Texts;
  changedFigures(fighter: Fights.Fighter): [string, Value][];
  /** Brings their row up to date with their figures and notes. */
  refigure(fighter: Fights.Fighter): Fights.Fighter;

  describeNote(note: Fights.Note): string;
  /** Each of these three gives the sentences that tell of it. */
  setNotes(fighter: Fights.Fighter, notes: Fights.Note[]): string[];
  wound(scene: Fights.Scene, who: string, key: string, amount: number, cause?: string): string[];
  wearOff(scene: Fights.Scene, fighter: Fights.Fighter): string[];
  /** What is left of a change to a track, once temporary points have taken their share. */
  absorb(scene: Fights.Scene, who: string, key: string, change: number, log: string[]): number;

  /** A value that a fight left behind. The rules may take a number past what a person is allowed to type. */
  readKept(referee: Fights.Referee, track: Fights.Track, text: string): Value;
  setOwn(fight: Fights.Fight, name: string, key: string, value: Value): void;
  setBetween(fight: Fights.Fight, name: string, other: string, track: Fights.Track, value: Value): void;
  /** Puts a fighter's tracks that last for these spans back to their start. */
  expire(referee: Fights.Referee, fight: Fights.Fight, name: string, span: string): void;
  endTurn(referee: Fights.Referee, fight: Fights.Fight, name: string): void;
  conditionsOf(scene: Fights.Scene, ...names: string[]): { name: string; had: string[] }[];
  /** Works out whether these fighters are out, and tells of conditions that they did not have before. `later` leaves them falling. */
  takeStock(referee: Fights.Referee, fight: Fights.Fight, before: ReturnType<Scripts["conditionsOf"]>, log: string[], later?: boolean): void;

  /** With no row on the party's side, the whole Party fights, except those named against it. */
  entrantsOf(program: Program, encounter: Row): Fights.Line[];
  /** Several of one name are numbered, after those already `present`: Orc 1, Orc 2. */
  joining(lines: Fights.Line[], present?: Fights.Fighter[]): Fights.Event<"join">;

  MOST_ROUNDS: number;
  /** The fields read by these formulas and by all that they call. */
  fieldsIn(program: Program, formulas: Formula[]): Set<string>;
  /** Those of its steps and refusals, and those that fill in and limit its inputs. */
  formulasOf(procedure: Procedure): Formula[];
  optionsOf(procedure: Procedure): Formula[];
  Forecaster: new (program: Program) => Fights.Referee;
  /** The next fighter to pick an opponent by plain tactics, if any has yet to. */
  nextFacing(scene: Fights.Scene, source: Source): Fights.Event<"face"> | null;
  Forecast: new (program: Program, start: Fights.Fight, runs: number, source: Source) => Fights.Forecast;
  /** Pauses every few events. */
  playOut(scene: Fights.Scene, start: Fights.Fight, source: Source): Generator<void, Fights.Ending>;
  /** Tommy Ettinger's mulberry32 (public domain). */
  seededSource(seed: number): Source;
  /** The headline, then draws if there are many. */
  whoWins(forecast: Fights.Forecast): string[];
  /** Of the party, the likeliest first. */
  whoFalls(forecast: Fights.Forecast): string[];
  tacticsOf(forecast: Fights.Forecast): string[];
  /** The chance of each way that it can end for the party. */
  chartOf(forecast: Fights.Forecast): [string, number][];

  barsOf(scene: Fights.Scene, name: string): Fights.Bar[];
  numbersOf(scene: Fights.Scene, name: string): string[][];
  /** The tracks that are no longer as the row starts them. */
  changedTracks(row: Row, tracks: Fights.Tracks): Fights.Texts;
  /** What they take into the next fight, as the `tracks` of a `join` event. */
  carried(referee: Fights.Referee, fighter: Fights.Fighter): Fights.Texts;
}
