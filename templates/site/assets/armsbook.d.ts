// What the roller's scripts put on the `Armsbook` global, for the type checker. It is no part of a built site.

type Value = number | boolean | string | null | Row | object | Value[];

interface Cells {
  get(key: string): Value | undefined;
  has(key: string): boolean;
}

/** The names that a formula may use. */
type Known = Pick<Cells, "get">;

interface Row {
  table: string;
  label: string;
  anchor: string;
  values: Cells;
  parts: Row[];
  /** What was typed for a foe who is made up. */
  cells?: Fights.Texts;
  toJSON(): string;
}

interface Formula {
  op: string;
  args: Formula[];
  data: Value;
}

interface Input {
  key: string;
  label: string;
  kind: string;
  help: string;
  required: boolean;
  default: Value;
  rare: boolean;
  min: number | null;
  max: number | null;
  choices: string[];
  tables: string[];
  fill: Formula | null;
  where: Formula | null;
  signed?: boolean;
}

interface Procedure {
  key: string;
  title: string;
  help: string;
  inputs: Input[];
  steps: { key: string; node: Formula }[];
  refusals: [string, Formula][];
  results: string[];
  /** Where `perform` keeps each input and step, once it has run. */
  places: Map<string, number> | null;
  /** These two are only in a narrowed program. */
  rolls?: boolean;
  answersTo?: (call: Formula) => unknown;
  chance: string | null;
  outcome: Formula | null;
}

interface Program {
  /** Only in a forecast. */
  copiesBy?: (having: Formula) => unknown;
  tables: Map<string, { title: string; part: string | null; rows: Row[] }>;
  procedures: Map<string, Procedure>;
  actions: Map<string, Procedure>;
  fighters: string[];
  fight: Fights.Rules | null;
  foes: { columns: Input[]; derived: Procedure["steps"]; sheet: [string, string][] };
  kept: { chances: { [procedure: string]: Kept }; fights: Kept };
}

/** Of each procedure that a question needs: its steps, its results, and whether those roll dice. */
type Kept = { [procedure: string]: [string[], string[], boolean] };

interface Game {
  id: string;
  program: Program;
}

/** Each input's name, with its text or the very row that was picked. */
type Typed = [string, string | Row][];

interface Roll {
  title: string;
  game?: string;
  program: Program | null;
  action: Procedure;
  typed: Typed;
  /** What is given to the action, and not typed. */
  roles?: Names;
}

/** A roll of a game's action, as the history keeps it. */
interface AskedOfGame {
  game: string;
  action: string;
  typed: [string, string | { row: string; label: string }][];
}

interface Problem {
  code: string;
  message: string;
  fix: string;
  /** The die that a roll with real dice still needs. */
  next?: { sides: number; purpose: string };
}

type Names = Map<string, Value>;
/** A face as it was typed, which may be no number, or in a fight the total of a whole roll. */
type Face = number | string | { total: number; shown?: string };
type Source = (sides: number, which?: { half: boolean }) => number;

interface Run {
  faces: Face[];
  trace: Trace | null;
  roll(dice: Dice): number;
}

interface Trace {
  node: Omit<Formula, "data"> & { data: any };
  value: Value;
  parent: Trace | null;
  children: Trace[];
}

interface Dice {
  bonus: number;
  terms: { sign: number; number: number; sides: number; times: number; half: boolean; explodes: boolean; keep: number | null }[];
}

interface Working {
  lines: object[];
  assumptions: string[];
}

/** Null and false are left out of the page. */
type Child = Node | string | null | false;
type Children = Child | Child[];
type Attributes = { [name: string]: string | number | boolean | null | ((event: Event) => unknown) };

/** The control for one input. `set` shows a text, and gives what to roll with. */
interface Field {
  input: Input;
  view: HTMLElement;
  control: HTMLElement;
  set(shown: { text: string | Row; filled?: boolean }, names?: Names): string | Row;
}

interface RealDice {
  view: HTMLElement;
  box: HTMLInputElement;
  faces(): Face[];
  guide(): boolean;
}

interface Scripts {
  language: { limits: { [name: string]: number } };

  Refusal: new (problems: Problem[]) => Error & { problems: Problem[] };
  refusal(code: string, message: string, fix?: string): Error;
  unlessRefused<Done, Else>(work: () => Done, otherwise: (problems: Problem[]) => Else): Done | Else;
  counted(count: number, thing: string): string;
  quoted(text: string): string;
  fold(text: string): string;
  sum(numbers: number[]): number;
  strip(text: string): string;

  Row: new (table: string, label: string, anchor: string, values?: Cells) => Row;
  Record: new (names: string[], values: Value[]) => { names: string[]; values: Value[] };
  APPLY: { [operator: string]: (...values: (Value | undefined)[]) => Value };
  having(fighter: Row, table: string, changes: [string, Value][]): Row;
  holds(value: Value): boolean;
  listed(value: Value): Value[];
  number(value: Value): number;
  shaped(shape: "Input", fields: Partial<Input>): Input;
  show(value: Value, signed?: boolean): string;

  Run: new (program: Program, source?: Source | null, watched?: boolean) => Run;
  TypedFaces: new (faces: Face[]) => { faces: Face[]; used: number; next(sides: number, purpose: () => string): number; finish(): void };
  randomFace: Source;
  waysOfOne(term: Dice["terms"][0]): [number, number][];
  evaluate(node: Formula, names: Known, run: Run): Value;
  namesIn(node: Formula): string[];
  perform(procedure: Procedure, given: Known, run: Run): Known;
  notationAction(text: string): Procedure;
  purposeOf(run: Run, which: { half: boolean } | undefined, cast: Map<string, string>): string;
  workingOf(trace: object, program: Program): Working;
  narrowed(program: Program, kept: Kept): Program;
  chancesOf(roll: Roll): Promise<object | null>;
  sayChances(found: object): string;

  canFill(input: Input, names: Names): boolean;
  canRead(input: Input, names: Names): boolean;
  choicesOf(input: Input, names: Names, program: Program): Value[] | null;
  fillOf(input: Input, names: Names, roles: Names, program: Program): string | Row | undefined;
  namedParts(item: Row, program: Program): [string, Row][];
  readInput(input: Input, text: string | Row, names: Names, program: Program): Value;
  readInputs(action: Procedure, typed: Typed, program: Program, roles?: Names): Names;

  RealDice: new (rehearse: (faces: Face[]) => object, submit: () => void) => RealDice;
  element(name: string, attributes?: Attributes, ...children: Children[]): HTMLElement;
  button(classes: string, attributes: Attributes, ...children: Children[]): HTMLElement;
  fill(parent: HTMLElement, ...children: Children[]): HTMLElement;
  fieldOf(input: Input, program: Program, changed: (text: string) => void): Field;
  facesView(faces: Face[]): Child;
  problemsView(problems: Problem[]): Child[];
  workingView(working: Working & { labelled: string[][] }): Child[];
  newId(): string;
  loadGame(id: string, near: Element | null): Promise<Game>;
  recall(key: string, otherwise: unknown): unknown;
  remember(key: string, value: unknown): void;
}

declare const Armsbook: Scripts;
