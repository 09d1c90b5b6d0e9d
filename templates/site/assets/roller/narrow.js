// Rules cut down to what one result needs, since every other die would only multiply the ways to count.
(() => {
  "use strict";

  // Where a list of the fields that are used of a value would stand: the value is used whole.
  const WHOLE = null;
  const isBlank = (node) => node.op === "value" && node.data === null;

  // The fields that a node uses of one of its arguments, when `fields` are used of the node.
  function usedOf({ op, args, data }, at, fields) {
    if (op === "field") return [data];
    if (op === "either" || op === "assumed" || (op === "if" && at > 0)) return fields;
    return (op === "==" || op === "!=") && args.some(isBlank) ? [] : WHOLE;
  }

  // A program whose procedures are narrowed copies, each saying if it `rolls`, and the action's own copy.
  function narrowed(program, action, result) {
    const procedures = new Map();

    function copyOf(procedure, fields) {
      const results = procedure.results.filter((it) => !procedure.gives_record || !fields || fields.includes(it));
      return copyWith(procedure, results);
    }

    function copyWith(procedure, results) {
      const key = `${procedure.key}:${results}`;
      if (procedures.has(key)) return procedures.get(key);
      const copy = { ...procedure, key, results, steps: [], refusals: [], calls: new Set(), hasDice: false };
      procedures.set(key, copy);
      const needs = new Map(results.map((name) => [name, WHOLE]));
      const cut = (node, fields) => narrow(node, fields, needs, copy);
      copy.refusals = procedure.refusals.map(([reason, condition]) => [reason, cut(condition, WHOLE)]);
      for (const step of [...procedure.steps].reverse()) {
        if (needs.has(step.key)) copy.steps.unshift({ ...step, node: cut(step.node, needs.get(step.key)) });
      }
      return copy;
    }

    function narrow(node, fields, needs, owner) {
      let { data } = node;
      if (node.op === "name") {
        const before = needs.has(data) ? needs.get(data) : [];
        needs.set(data, before && fields && [...before, ...fields]);
      } else if (node.op === "call") {
        const called = copyOf(program.procedures.get(data[0]), fields);
        owner.calls.add(called);
        data = [called.key, ...data.slice(1)];
      }
      owner.hasDice ||= node.op === "d" || node.op === "roll";
      const args = node.args.map((arg, at) => narrow(arg, usedOf(node, at, fields), needs, owner));
      return { ...node, data, args };
    }

    const own = copyWith(action, [result]);
    for (const procedure of procedures.values()) procedure.rolls = rolls(procedure);
    return { program: { ...program, procedures }, action: own };
  }

  function rolls(procedure) {
    const reached = new Set([procedure]);
    for (const caller of reached) caller.calls.forEach((called) => reached.add(called));
    return [...reached].some((it) => it.hasDice);
  }

  Object.assign(Armsbook, { narrowed });
})();
