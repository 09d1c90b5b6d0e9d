// The tree of an evaluation, said in words: language/working.py in the browser.
(() => {
  "use strict";
  const { Record, Row, language, show, strip } = Armsbook;
  // A line is marked with the last of these that it rests on.
  const { origins } = language;
  const TIGHT = 9;

  function workingOf(root, program) {
    const working = { lines: [], assumptions: new Set() };
    addSteps(root, 0, program, working);
    return { lines: working.lines, assumptions: [...working.assumptions] };
  }

  function addSteps(parent, depth, program, working) {
    for (const trace of ownNodes(parent)) {
      if (trace.node.op !== "step" || trace.value === null) continue;
      const step = trace.node.data;
      let { origin } = step;
      for (const leaf of ownNodes(trace)) {
        const [found, assumption] = originOf(leaf, program);
        if (origins.indexOf(found) > origins.indexOf(origin)) origin = found;
        if (found === "assumed") working.assumptions.add(assumption);
      }
      const gathers = trace.value instanceof Record;
      const [value, how] = gathers ? ["", ""] : [shown(trace.value), say(trace.children[0], true)[0]];
      // A step that only hands on a result under the same name has nothing to say.
      const said = how.toLowerCase() !== named(trace.value, step.label).toLowerCase();
      if (said) working.lines.push({ depth, label: step.label, value, how: how === value ? "" : how, origin });
      addSteps(trace, depth + said, program, working);
    }
  }

  // Everything under a node, down to but not into the steps of what it calls.
  function ownNodes(parent, found = []) {
    for (const child of parent.children) {
      found.push(child);
      if (child.node.op !== "step") ownNodes(child, found);
    }
    return found;
  }

  // Where a leaf comes from, and what to say if that is an assumption.
  function originOf({ node, children }, program) {
    if (node.op === "assumed") return ["assumed", program.assumptions.get(node.data)];
    if (node.op === "setting") {
      const setting = program.settings.get(node.data);
      return [setting.origin, strip(`${setting.label}: ${shown(setting.value)}. ${setting.help}`)];
    }
    const row = node.op === "field" && children[0].value;
    if (!(row instanceof Row)) return [null, ""];
    const origin = row.values.get("origin");
    if (origin && origins.includes(origin)) return [origin, `${row.label}: its figures.`];
    return [program.tables.get(row.table).origins.get(node.data) ?? null, `${row.label}: ${node.label}.`];
  }

  const shown = (value) => show(value) || "none";

  function named(value, label) {
    if (typeof value === "number") return `${show(value)} ${label}`;
    return value instanceof Row ? value.label : `${label} (${shown(value)})`;
  }

  // A node in words, and how tightly those bind. A condition is said as what was in fact the case.
  function say(trace, top = false) {
    const { node, children, value } = trace;
    switch (node.op) {
      case "name":
      case "setting":
        return [named(value, node.label), TIGHT];
      case "call":
        return [value instanceof Record ? node.label : named(value, node.label), TIGHT];
      case "table":
        return [node.label, TIGHT];
      case "field": {
        const owner = children[0].value;
        const label = owner === null || owner instanceof Record ? node.label : `${show(owner)} ${node.label}`;
        return [named(value, label), TIGHT];
      }
      case "if":
        return sayBranch(trace, top);
      case "and":
      case "or": {
        const decisive = value === (node.op === "and") ? children : children.slice(-1);
        return [decisive.map(textOf).join(" and "), 0];
      }
      case "either":
      case "assumed":
        return say(children[children.length - 1], top);
      case "d":
      case "roll": {
        const faces = trace.faces.map((face) => (face.kept ? face.value : `(${face.value})`)).join(", ");
        const dice = (node.op === "d" ? "d" : "") + show(children[0].value);
        return [faces ? `${dice} [${faces}]` : dice, TIGHT];
      }
      case "each":
        return [`[${show(value)}]`, TIGHT];
      case "repeat":
        return [`[${children.slice(1).map(textOf).join(", ")}]`, TIGHT];
      default:
        return sayOperator(trace);
    }
  }

  const textOf = (trace) => say(trace)[0];

  function sayOperator(trace) {
    const declared = language.operators[trace.node.op];
    const words = declared.otherwise && !trace.value ? declared.otherwise : declared.words;
    if (!words) return [shown(trace.value), TIGHT];
    if (["+", "-"].includes(trace.node.op) && doesNotApply(trace.children[1])) return say(trace.children[0]);
    const said = trace.children.map((child, position) => {
      const [text, binds] = say(child);
      // Only the left of + − × may bind as loosely as the operator itself.
      const loose = binds < declared.binds || (binds === declared.binds && (position || binds === 4));
      return loose && declared.binds > 0 && declared.binds < TIGHT ? `(${text})` : text;
    });
    return [words.replace(/\{(\w+)\}/g, (_, at) => (at === "all" ? said.join(", ") : said[at])), declared.binds];
  }

  // `5 if two_handed else 0`, on the 0: a term that is better left unsaid.
  const doesNotApply = ({ node, children, value }) =>
    node.op === "if" && children[1].node.op === "value" && value === 0;

  // The branch taken and why: the condition that held, or else all those that did not.
  function sayBranch(branch, top) {
    let [trace, reasons] = [branch, []];
    while (trace.node.op === "if") {
      const [test, taken] = trace.children;
      if (test.value && taken.node.op !== "if") reasons = [];
      reasons.push(textOf(test));
      trace = taken;
    }
    const [[text, binds], because] = [say(trace), reasons.join(" and ")];
    return [top ? `${text}, as ${because}` : `${text} (as ${because})`, binds];
  }

  Object.assign(Armsbook, { workingOf });
})();
