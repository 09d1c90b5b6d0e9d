// What each operator does with the values of its arguments: language/operators.py in the browser.
(() => {
  "use strict";
  const { Dice, Record, Row, decimalOf, grouped, language, parseDice, quoted, refusal, show, sum } = Armsbook;
  const { limits } = language;

  function wrongValue(value, wanted) {
    const found = value === null ? "a blank" : quoted(show(value));
    const fix = "Fill in the cell or input that it comes from, or correct the formula.";
    return refusal("wrong-value", `A formula needs ${wanted} and got ${found}.`, fix);
  }

  const tooLarge = (message) => refusal("too-large", message, "Use smaller numbers, or correct the formula.");

  const needing = (wanted, suits) => (value) => {
    if (suits(value)) return value;
    throw wrongValue(value, wanted);
  };
  const number = needing("a number", (value) => typeof value === "number");
  const whole = needing("a whole number", Number.isInteger);
  const listed = needing("a list", Array.isArray);

  // A condition. A blank counts as no.
  function holds(value) {
    if (value === null || typeof value === "boolean") return Boolean(value);
    throw wrongValue(value, "yes or no");
  }

  function asDice(value) {
    if (value instanceof Dice) return value;
    if (typeof value === "string" || Number.isInteger(value)) return parseDice(show(value));
    throw wrongValue(value, "dice");
  }

  function makeList(items) {
    if (items.some(Array.isArray)) throw tooLarge("A list cannot hold lists.");
    return items;
  }

  // Whole numbers within the limit are exact as they are. Any others are worked in BigInt.
  const isSmall = (value) => Number.isInteger(value) && Math.abs(value) <= limits.number;

  function sized(value) {
    if (Math.abs(value) > limits.number) throw tooLarge(`A number grew past ${grouped(limits.number)}.`);
    return value + 0; // -0 + 0 is 0.
  }

  function exactly(units, places) {
    const value = sized(Number(`${units}e-${places}`));
    if (places > limits.decimals && units % 10n ** BigInt(places - limits.decimals)) {
      throw tooLarge(`A number has more than ${limits.decimals} decimal places.`);
    }
    return value;
  }

  // Numbers as so many units of one size.
  function aligned(numbers) {
    const decimals = numbers.map(decimalOf);
    const places = decimals.reduce((most, decimal) => Math.max(most, decimal.places), 0);
    return { places, units: decimals.map((it) => it.units * 10n ** BigInt(places - it.places)) };
  }

  function add(numbers) {
    if (numbers.every(isSmall)) return sized(sum(numbers));
    const { places, units } = aligned(numbers);
    return exactly(units.reduce((total, unit) => total + unit), places);
  }

  function multiply(left, right) {
    if (isSmall(left) && isSmall(right)) return sized(left * right);
    const { places, units } = aligned([left, right]);
    return exactly(units[0] * units[1], 2 * places);
  }

  // BigInt's own division rounds towards 0.
  const floor = (a, b) => a / b - (a % b && a < 0n !== b < 0n ? 1n : 0n);

  const division = (divide) => (top, bottom) => {
    if (number(bottom) === 0) {
      throw refusal("wrong-value", "A formula divides by 0.", "Change the number that it divides by.");
    }
    const pair = [number(top), bottom];
    return pair.every(isSmall) ? Number(divide(BigInt(top), BigInt(bottom))) : exactly(divide(...aligned(pair).units), 0);
  };

  const extreme = (pick) => (...values) => {
    const numbers = (values.length === 1 ? listed(values[0]) : values).map(number);
    return numbers.length ? numbers.reduce((best, next) => pick(best, next)) : null;
  };

  function same(left, right) {
    if (left instanceof Dice && right instanceof Dice) return String(left) === String(right);
    if (left instanceof Record && right instanceof Record) {
      return same(left.names, right.names) && same(left.values, right.values);
    }
    if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
    return left.length === right.length && left.every((item, at) => same(item, right[at]));
  }

  const count = (items, wanted) => listed(items).filter((item) => same(item, wanted)).length;

  function range(first, last) {
    const length = whole(last) - whole(first) + 1;
    if (length > limits.list) throw tooLarge(`A range has at most ${grouped(limits.list)} numbers.`);
    return Array.from({ length }, (_, at) => first + at);
  }

  // As Python orders text. JavaScript's own order differs outside the basic plane.
  function byCodePoint(first, second) {
    let at = 0;
    while (at < first.length && first[at] === second[at]) at++;
    return (first.codePointAt(at) ?? -1) - (second.codePointAt(at) ?? -1);
  }

  function join(items, between) {
    const texts = listed(items).map((item) => show(item)).filter(Boolean);
    const letters = (text) => [...text].length;
    if (sum(texts.map(letters)) + letters(show(between)) * texts.length > limits.text) {
      throw tooLarge(`A text grew past ${grouped(limits.text)} characters.`);
    }
    return texts.join(show(between));
  }

  const isPlain = (term) => term.sign * term.times === 1 && Armsbook.addsFaces(term) && term.keep === null;

  const DICE_FIELDS = new Map([
    ["number", (dice) => sum(dice.terms.map((term) => term.number))],
    ["sides", (dice) => dice.terms[0]?.sides ?? 0],
    ["half", (dice) => dice.terms.some((term) => term.half)],
    ["bonus", (dice) => dice.bonus],
    ["bracketed", (dice) => dice.bracketed],
    ["tags", (dice) => dice.tags],
    ["plain", (dice) => dice.terms.length <= 1 && dice.terms.every(isPlain)],
    ["untagged", (dice) => new Dice(dice.terms, dice.bonus)],
  ]);

  // A cell of a row, a result of an action or a fact about dice. A blank has only blanks.
  function field(owner, key) {
    const cell = owner instanceof Row ? owner.values.get(key) : undefined;
    if (cell !== undefined) return cell;
    if (owner instanceof Row && key === "parts") return owner.parts;
    if (owner instanceof Record && owner.names.includes(key)) return owner.values[owner.names.indexOf(key)];
    if (owner instanceof Dice && DICE_FIELDS.has(key)) return DICE_FIELDS.get(key)(owner);
    if (owner === null) return null;
    throw wrongValue(owner, `something with ${quoted(key)}`);
  }

  // A copy of a fighter with some fields changed. From a role's name, a nameless one with only those.
  function having(fighter, table, changes) {
    const isRow = fighter instanceof Row;
    if (!isRow && typeof fighter !== "string") throw wrongValue(fighter, "a fighter");
    const values = fighter.values?.having?.(changes) ?? new Map([...(fighter.values ?? []), ...changes]);
    const copy = isRow ? new Row(fighter.table, fighter.label, fighter.anchor, values) : new Row(table, "", fighter, values);
    // Chances are counted once for each set of inputs, and tell them apart as JSON.
    return Object.assign(copy, { parts: [copy], toJSON: () => [fighter, ...changes] });
  }

  const APPLY = {
    "+": (a, b) => (isSmall(a) && isSmall(b) ? sized(a + b) : add([number(a), number(b)])),
    "-": (a, b) => (isSmall(a) && isSmall(b) ? sized(a - b) : add([number(a), -number(b)])),
    "*": (a, b) => multiply(number(a), number(b)),
    negative: (a) => 0 - number(a),
    round_down: division(floor),
    round_up: division((a, b) => -floor(-a, b)),
    round_nearest: division((a, b) => -floor(b - 2n * a, 2n * b)),
    "==": same,
    "!=": (a, b) => !same(a, b),
    "<": (a, b) => number(a) < number(b),
    "<=": (a, b) => number(a) <= number(b),
    ">": (a, b) => number(a) > number(b),
    ">=": (a, b) => number(a) >= number(b),
    in: (a, b) => count(b, a) > 0,
    not: (a) => !holds(a),
    min: extreme(Math.min),
    max: extreme(Math.max),
    sum: (a) => add(listed(a).map(number)),
    count,
    len: (a) => listed(a).length,
    first: (a) => listed(a)[0] ?? null,
    by_name: (a) => [...listed(a)].sort((x, y) => byCodePoint(show(x), show(y))),
    list: (...items) => makeList(items),
    from_to: range,
    join,
    text: (...parts) => join(parts, ""),
    signed: (a) => show(a, true),
    dice: asDice,
  };

  Object.assign(Armsbook, { APPLY, DICE_FIELDS, asDice, field, having, holds, listed, makeList, number, tooLarge, whole });
  Object.assign(Armsbook, { byCodePoint, wrongValue });
})();
