// Rules cut down to what one question needs. Python says what that is, in language/needs.py.
(() => {
  "use strict";

  /** @type {Scripts["narrowed"]} */
  function narrowed(program, kept) {
    const procedures = new Map();
    for (const [key, [steps, results, rolls]] of Object.entries(kept)) {
      const whole = /** @type {Procedure} */ (program.procedures.get(key));
      procedures.set(key, { ...whole, steps: whole.steps.filter((step) => steps.includes(step.key)), results, rolls, places: null });
    }
    return { ...program, procedures };
  }

  Object.assign(Armsbook, { narrowed });
})();
