// A game's rules, from the JSON that language/encoding.py writes.
(() => {
  "use strict";
  const { Record, Row, parseDice } = Armsbook;

  // The JSON leaves out each field that has its default in language/program.py.
  const DEFAULTS = {
    Node: { op: "", args: [], data: null, label: "", operator: null, places: null, at: -1 },
    Step: { quiet: false },
    Input: {
      ...{ help: "", required: false, default: null, rare: false, min: null, max: null },
      ...{ choices: [], tables: [], where: null, of: null, tags: [], brackets: false },
      ...{ fill: null, roles: [], unless: null },
    },
    Procedure: {
      ...{ is_action: true, gives_record: true, refusals: [], outcome: null, chance: null },
      ...{ help: "", section: "", places: null },
    },
    FightRules: { waits_for: null, simultaneous: false },
    Track: { shared: false, worst: null, boxes: null },
    Move: { plain: false, forced: false, then: null },
    Effect: { say: null },
  };

  const shaped = (shape, fields) => ({ ...DEFAULTS[shape], ...fields });

  // Maps, because a game may call something `constructor`.
  const mapOf = (object, read = (value) => value) =>
    new Map(Object.entries(object).map(([key, value]) => [key, read(value, key)]));

  function decode(data) {
    const tables = mapOf(data.tables, (table, key) => ({
      title: table.title,
      part: table.part,
      origins: mapOf(table.origins),
      rows: table.rows.map(([label, anchor]) => new Row(key, label, anchor)),
    }));

    function read(value) {
      if (value === null || typeof value !== "object") return value;
      if (Array.isArray(value)) return value.map(read);
      const { is, ...fields } = value;
      if (is === "Dice") return parseDice(value.text);
      if (is === "Row") return tables.get(value.table).rows[value.at];
      if (is === "Record") return new Record(value.names, read(value.values));
      return shaped(is, Object.fromEntries(mapOf(fields, read)));
    }

    for (const [key, table] of Object.entries(data.tables)) {
      const { rows } = tables.get(key);
      table.rows.forEach(([, , parts, values], at) => {
        rows[at].parts = parts.map((part) => rows[part]);
        table.keys.forEach((name, column) => rows[at].values.set(name, read(values[column])));
      });
    }
    const procedures = mapOf(data.procedures, read);
    const actions = new Map([...procedures].filter(([, procedure]) => procedure.is_action));
    const [settings, assumptions] = [mapOf(data.settings, read), mapOf(data.assumptions)];
    const foes = data.columns && { columns: read(data.columns), derived: read(data.derived), sheet: data.sheet };
    const [fighters, fight] = [data.fighters, read(data.fight)];
    return { tables, procedures, actions, settings, assumptions, fighters, fight, kept: data.kept, foes };
  }

  // The inputs and steps that a formula's value depends on.
  function namesIn(node) {
    if (node.op === "name") return [node.data];
    const used = node.args.map(namesIn);
    if (node.op !== "each") return used.flat();
    return [...used[0], ...[...used[1], ...used[2]].filter((name) => name !== node.data)];
  }

  Object.assign(Armsbook, { decode, mapOf, namesIn, shaped });
})();
