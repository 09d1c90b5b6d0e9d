// What each input of a game's forms holds: what was typed, else a chosen character's, else a first value.
// A character's numbers are never stored, so a new build of the tables shows through at once.
(() => {
  "use strict";
  const { mapOf, recall, remember, show } = Armsbook;

  class Choices {
    constructor(game) {
      const stored = recall(`game.${game.id}`, {});
      this.game = game;
      this.action = game.program.actions.get(stored.action) ?? fullest([...game.program.actions.values()]);
      // `action.input` to text, and role to a character's anchor.
      this.typed = new Map(stored.typed);
      this.cast = new Map(stored.cast);
      this.starts = mapOf(game.starts);
      this.characters = game.characters.map((it) => ({ ...it, fills: mapOf(it.fills, (of) => mapOf(of)) }));
      this.roles = [...new Set(this.characters.flatMap((character) => [...character.fills.keys()]))];
    }

    save() {
      const [typed, cast] = [[...this.typed], [...this.cast]];
      remember(`game.${this.game.id}`, { action: this.action.key, typed, cast });
    }

    pathOf(input, action = this.action) {
      return `${action.key}.${input.key}`;
    }

    type(input, text) {
      this.typed.set(this.pathOf(input), text);
      this.save();
    }

    // What a character in a role types into an input, or undefined if nothing.
    fillOf(character, role, input, action = this.action) {
      const fills = character?.fills.get(role);
      return fills?.get(this.pathOf(input, action)) ?? fills?.get(input.key);
    }

    inputsFilledBy(character, role, action = this.action) {
      return action.inputs.filter((input) => this.fillOf(character, role, input, action) !== undefined);
    }

    candidatesFor(role) {
      return this.characters.filter((character) => this.inputsFilledBy(character, role).length);
    }

    characterIn(role) {
      return this.characters.find((it) => it.anchor === this.cast.get(role) && it.fills.has(role));
    }

    choose(role, anchor) {
      this.cast.set(role, anchor);
      for (const action of this.game.program.actions.values()) {
        for (const input of this.inputsFilledBy(this.characterIn(role), role, action)) {
          this.typed.delete(this.pathOf(input, action));
        }
      }
      this.save();
    }

    // Casts a character in their first role, on an action that uses it if this one does not.
    feature(anchor) {
      const character = this.characters.find((it) => it.anchor === anchor);
      const [role] = character?.fills.keys() ?? [];
      if (role === undefined) return;
      const actions = [this.action, ...this.game.program.actions.values()];
      this.action = actions.find((action) => this.inputsFilledBy(character, role, action).length) ?? this.action;
      this.choose(role, anchor);
    }

    reset() {
      for (const input of this.action.inputs) this.typed.delete(this.pathOf(input));
      this.save();
    }

    // `filled` marks a character's own text, for which nothing else may be put in silently.
    textOf(input) {
      const path = this.pathOf(input);
      if (this.typed.has(path)) return { text: this.typed.get(path) };
      const fills = this.roles.map((role) => this.fillOf(this.characterIn(role), role, input));
      const text = fills.filter((fill) => fill !== undefined).pop();
      return text === undefined ? { text: this.starts.get(path) ?? firstText(input) } : { text, filled: true };
    }
  }

  // Where a first visit starts: of the actions with a chance, the one with most inputs, as a whole attack has.
  function fullest(actions) {
    const weight = (action) => (action.chance ? 1 + action.inputs.length : 0);
    return actions.reduce((best, action) => (weight(action) > weight(best) ? action : best));
  }

  // A row is left blank here: its list offers the first that suits.
  function firstText(input) {
    if (!input.required) return show(input.default);
    if (input.kind === "dice") return "1d6";
    if (input.kind === "yesno") return "no";
    if (input.kind !== "number" && input.kind !== "whole") return "";
    return show(Math.min(Math.max(0, input.min ?? 0), input.max ?? Infinity));
  }

  Object.assign(Armsbook, { Choices });
})();
