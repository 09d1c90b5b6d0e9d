// One roll of an action or of plain notation, with its working: language/play.py in the browser.
(() => {
  "use strict";
  const { Run, TypedFaces, evaluate, perform, randomFace, readDice, readInputs, shaped, show } = Armsbook;
  const { workingOf } = Armsbook;

  // Plain notation is an action with one step, and needs no program.
  function notationAction(text) {
    const node = shaped("Node", { op: "roll", args: [shaped("Node", { op: "value", data: readDice(text) })] });
    const steps = [{ key: "total", label: "Total", origin: null, node }];
    return shaped("Procedure", { key: "roll", title: text, inputs: [], steps, results: ["total"] });
  }

  // Rolls with the faces given, or else at random.
  function play({ program, action, typed }, faces = null) {
    const given = faces && new TypedFaces(faces);
    const run = new Run(program, given ? (sides) => given.next(sides, () => purposeOf(run)) : randomFace, true);
    const names = perform(action, readInputs(action, typed, program), run);
    given?.finish();
    const results = new Map(action.results.map((key) => [key, names.get(key)]));
    const shown = action.steps.filter((step) => (results.get(step.key) ?? null) !== null);
    const labelled = shown.map((step) => [step.label, show(names.get(step.key))]);
    const outcome = action.outcome
      ? show(evaluate(action.outcome, names, new Run(program)))
      : labelled.map((pair) => pair.join(" ")).join(", ");
    return { results, labelled, faces: run.faces, outcome, ...workingOf(run.trace, program) };
  }

  // The steps being worked out, from the outside in: enough of them to say whose die it is.
  function purposeOf(run) {
    const labels = [];
    for (let trace = run.trace; trace; trace = trace.parent) {
      if (trace.node.op === "step") labels.unshift(trace.node.data.label);
    }
    return [...new Set(labels)].slice(0, 3).join(" › ");
  }

  Object.assign(Armsbook, { notationAction, play });
})();
