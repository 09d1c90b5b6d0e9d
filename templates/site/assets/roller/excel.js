// The operators that Excel's meaning needs: those of language/excel/operators.py in the browser.
(() => {
  "use strict";
  const { asDice, byCodePoint, grouped, language, quoted, refusal, show, tooLarge, wrongValue } = Armsbook;
  const { limits } = language;

  const NUMERAL = /^[+-]?([0-9]{1,15}(\.[0-9]{1,20})?|\.[0-9]{1,20})$/;
  const SCALE = 10 ** limits.decimals;
  const MAX_KEEPING = 2_000;

  /** @param {Value} value */
  const isNumeric = (value) => typeof value === "number" || (typeof value === "string" && NUMERAL.test(value));

  /** A blank is 0, yes is 1, and text must spell a number. @param {Value} value */
  function amount(value) {
    if (value === null || typeof value === "boolean" || isNumeric(value)) return Number(value);
    throw wrongValue(value, "a number");
  }

  /** So that 0.1 + 0.2 is 0.3, and 1 / 3 * 3 is 1. @param {number} number */
  function tidy(number) {
    const near = Math.floor(number * SCALE + 0.5) / SCALE;
    return Math.abs(near - number) <= 1e-10 + 1e-13 * Math.abs(number) ? near : Number(number.toPrecision(15));
  }

  /** @param {number} number */
  function result(number) {
    if (!(Math.abs(number) <= limits.number)) throw tooLarge(`A number grew past ${grouped(limits.number)}.`);
    return (Number.isInteger(number) ? number : tidy(number)) + 0;
  }

  /** @type {(apply: (...numbers: number[]) => number) => (...values: Value[]) => number} */
  const onNumbers = (apply) => (first, second) => result(apply(amount(first), second === undefined ? NaN : amount(second)));

  /** @param {string} message */
  const noAnswer = (message) =>
    refusal("wrong-value", message, "Change the numbers, or use IF or IFERROR to give another answer.");

  /** @param {number} top @param {number} bottom */
  function divide(top, bottom) {
    if (!bottom) throw noAnswer("A formula divides by 0.");
    return top / bottom;
  }

  /** @param {number} base @param {number} exponent */
  function power(base, exponent) {
    if ((!base && exponent <= 0) || (base < 0 && !Number.isInteger(exponent))) {
      throw noAnswer("A formula asks for a power or root that does not exist.");
    }
    return base ** exponent;
  }

  /** Excel rounds the size of a number, and then puts its sign back. @param {(size: number) => number} toWhole */
  const rounding = (toWhole) =>
    onNumbers((number, places) => {
      const scale = Number(`1e${Math.min(Math.trunc(Math.abs(places)), 15)}`);
      const size = toWhole(tidy(places < 0 ? Math.abs(number) / scale : Math.abs(number) * scale));
      return Math.sign(number) * (places < 0 ? size * scale : size / scale);
    });

  /**
   * Blanks and words are left out, as they are from a range of cells.
   * @type {(apply: (numbers: number[]) => number) => (...values: Value[]) => number}
   */
  const overAll = (apply) => (...values) => result(apply((values.some(Array.isArray) ? values.flat() : values).filter(isNumeric).map(Number)));

  /** @param {(a: number, b: number) => number} pick */
  const extreme = (pick) => overAll((numbers) => numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0));

  /** @param {number[]} numbers */
  const total = (numbers) => numbers.reduce((found, number) => tidy(found + number), 0);

  /** @param {Value} value */
  function meanOfDice(value) {
    if (value === null || typeof value === "number") return value ?? 0;
    const { terms, bonus } = asDice(value);
    return result(total([bonus, ...terms.map((term) => term.sign * term.times * meanOfTerm(term))]));
  }

  /** @param {DiceTerm} term */
  function meanOfTerm(term) {
    const { number, sides, lowest, explodes } = term;
    const half = term.half ? (Math.floor((sides + 1) / 2) * (Math.floor(sides / 2) + 1)) / sides : 0;
    const keep = term.keep ?? number;
    if (keep === number && (Armsbook.addsFaces(term) || explodes)) {
      return half + ((number * (sides + 1)) / 2) * (explodes ? sides / (sides - 1) : 1);
    }
    if (keep < number && (explodes || number * sides > MAX_KEEPING)) {
      throw tooLarge("The average of these dice is too much to work out.");
    }
    const ways = Armsbook.waysOfOne(term);
    const every = ways.reduce((sum, [, count]) => sum + count, 0);
    const whole = (number * ways.reduce((sum, [value, count]) => sum + value * count, 0)) / every;
    if (keep === number) return whole;
    const best = lowest ? number - keep : keep;
    let highest = 0;
    for (let face = 1; face <= sides; face++) {
      // The chance that so many of the dice show this face or better.
      const reach = ways.reduce((sum, [value, count]) => sum + (value >= face ? count : 0), 0) / every;
      let chances = [1];
      for (let die = 0; die < number; die++) {
        chances = [...chances, 0].map((chance, at, all) => chance * (1 - reach) + (all[at - 1] ?? 0) * reach);
      }
      for (const [count, chance] of chances.entries()) highest += Math.min(count, best) * chance;
    }
    return lowest ? whole - highest : highest;
  }

  // Any number comes before any text, and any text before yes and no.
  const [NUMBER, TEXT, YES_NO] = [0, 1, 2];
  const ANSWERS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }));

  /** @type {(value: Value) => [number, number | string]} */
  function rank(value) {
    if (isNumeric(value)) return [NUMBER, Number(value)];
    const text = show(value).toLowerCase();
    const answer = ANSWERS.get(text);
    return answer === undefined ? [TEXT, text] : [YES_NO, answer];
  }

  /** @type {(value: Value, other: Value) => [number, number | string]} */
  const beside = (value, other) => (value === null && rank(other)[0] !== TEXT ? [rank(other)[0], 0] : rank(value));

  /** Below 0 if `left` comes first. A blank is 0, "" or no, to suit the other. @param {Value} left @param {Value} right */
  function order(left, right) {
    if (typeof left === "number" && typeof right === "number") return left - right;
    const [sort, first] = beside(left, right);
    const [otherSort, second] = beside(right, left);
    if (sort !== otherSort) return sort - otherSort;
    return sort === TEXT ? byCodePoint(String(first), String(second)) : Number(first) - Number(second);
  }

  /** @type {(holds: (sign: number) => boolean) => (left: Value, right: Value) => boolean} */
  const comparison = (holds) => (left, right) => holds(order(left, right));

  /** @param {Value} value */
  function truth(value) {
    if (typeof value === "boolean") return value;
    const [sort, meaning] = rank(value);
    if (sort === TEXT && meaning) throw wrongValue(value, "yes or no");
    return Boolean(meaning);
  }

  /** @param {Value} value */
  const asText = (value) => (typeof value === "boolean" ? String(value).toUpperCase() : show(value));

  /** @param {Value} wanted @param {Value} within */
  function search(wanted, within) {
    const [text, part] = [asText(within), asText(wanted)];
    const at = text.toLowerCase().indexOf(part.toLowerCase());
    if (at >= 0 && text) return [...text.toLowerCase().slice(0, at)].length + 1;
    const fix = "To ask whether it is there, write ISNUMBER(SEARCH(…)).";
    throw refusal("wrong-value", `${quoted(part)} is not in ${quoted(text)}.`, fix);
  }

  const RANGE = /^([+-]?[0-9]{1,9}) *(?:(?:-|–|—|to) *([+-]?[0-9]{1,9})|(\+|or more)|(or less))?$/;

  /**
   * The numbers that each row stands for, in a column as books print it. Null for plain numbers and words.
   * @param {Row[]} rows @param {string} key
   */
  function rangesOf(rows, key) {
    /** @type {{low: number, high: number, row: Row}[]} */
    const found = [];
    let isPlain = true;
    for (const row of rows) {
      const text = show(key ? (row.values.get(key) ?? null) : row.label).toLowerCase().replaceAll("−", "-");
      isPlain &&= isNumeric(text) || !/[0-9]/.test(text);
      const typed = RANGE.exec(text);
      if (!typed) continue;
      let [low, high] = [Number(typed[1]), Number(typed[2] ?? typed[1])];
      const before = found[found.length - 1]?.high;
      // Percentile dice show 100 as 00.
      if (high === 0 && low > 0) high = 10 ** typed[2].length;
      else if (high === 0 && low === 0 && [99, 999].includes(before)) [low, high, isPlain] = [before + 1, before + 1, false];
      found.push({ low: typed[4] ? -Infinity : low, high: typed[3] ? Infinity : high, row });
    }
    return isPlain ? null : found;
  }

  /**
   * The first row that has a value or a range with it, or else the next below (`way` -1) or above (1).
   * @param {Value} wanted @param {Row[]} rows @param {string} key @param {number} way @param {string} title
   */
  function find(wanted, rows, key, way, title) {
    if (wanted === null && !key) return null;
    const [sort, sought] = rank(wanted === null && way ? 0 : wanted);
    let [nearest, least] = [/** @type {Row | null} */ (null), Infinity];
    for (const row of rows) {
      const cell = key ? (row.values.get(key) ?? null) : row.label;
      const [cellSort, value] = rank(cell);
      if (cell === null || cellSort !== sort) continue;
      if (value === sought) return row;
      const gap = sort === NUMBER ? (Number(value) - Number(sought)) * way : 0;
      if (gap > 0 && gap < least) [nearest, least] = [row, gap];
    }
    const ranges = sort === NUMBER && rangesOf(rows, key);
    if (ranges) nearest = ranges.find(({ low, high }) => low <= Number(sought) && Number(sought) <= high)?.row ?? null;
    if (nearest) return nearest;
    const fix = `Correct it, add it to ${title}, or use IFERROR to give another answer.`;
    throw refusal("unknown-row", `${title} has no row for ${wanted === null ? "a blank" : quoted(show(wanted))}.`, fix);
  }

  /** @param {Value[]} tested @param {Value} criterion @param {Value[]} [added] */
  function totalIf(tested, criterion, added) {
    const text = show(criterion ?? 0);
    const sign = /^(<>|<=|>=|<|>|=|)/.exec(text)?.[0] ?? "";
    const wanted = sign ? text.slice(sign.length).replace(/^ +| +$/g, "") : text;
    if (/[*?]/.test(wanted)) throw refusal("wrong-value", `${quoted(wanted)} has a wildcard.`, "Give the whole text of the cell.");
    const signs = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] }[sign] ?? [0];
    /** A number is ranked only among numbers, and a blank is not 0. @param {Value} cell */
    function fits(cell) {
      const isAlike = rank(cell)[0] === rank(wanted)[0] && !show(cell) === !wanted;
      return (isAlike && signs.includes(Math.sign(order(show(cell), wanted)))) !== (sign === "<>");
    }
    return added ? overAll(total)(added.filter((_, at) => fits(tested[at]))) : tested.filter(fits).length;
  }

  /** @param {Value[]} items @param {Value} place */
  function atPlace(items, place) {
    if (amount(place) < 1 || amount(place) >= items.length + 1) throw wrongValue(place, `a number from 1 to ${items.length}`);
    return items[Math.trunc(amount(place)) - 1];
  }

  const round = rounding((size) => Math.floor(size + 0.5));

  /** @param {(size: number) => number} toWhole */
  const toMultiple = (toWhole) =>
    onNumbers((number, step) => {
      if (step < 0 && number > 0) throw noAnswer("A formula rounds a number above 0 to a step below 0.");
      return !number || (!step && toWhole === Math.ceil) ? 0 : toWhole(tidy(divide(number, step))) * step;
    });

  /** Twice the dice, and the same bonus. @param {Value} value */
  function doubled(value) {
    if (value === null || typeof value === "number") return value;
    const { terms, bonus, bracketed, tags } = asDice(value);
    const twice = terms.flatMap((it) => (it.half || it.keep !== null ? [it, it] : [{ ...it, number: 2 * it.number }]));
    return asDice(String(new Armsbook.Dice(twice, bonus, bracketed, tags)));
  }

  const MEASURE = new RegExp(
    "^([$£€¥]?)([+-]?)(?![1-9][0-9]{0,2}\\.[0-9]{3}(?![0-9]))" +
      "(?:(?:([0-9]{1,9}) )?([1-7])/([2348]|10|16)|([1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\\.[0-9]{1,9})?)" +
      "|([0-9]{1,12}(?:[.,][0-9]{1,9})?))" +
      " ?([a-zß-öø-ÿа-я一-龥]{1,20}|['\"′″]|)\\.?$",
  );

  /** Its number, and its unit if it has one. @param {Value} value @returns {[number, string] | null} */
  function measure(value) {
    if (isNumeric(value)) return [Number(value), ""];
    const plainly = show(value).toLowerCase().replaceAll("−", "-").replaceAll("\xa0", " ");
    const text = plainly.replace(/ ?([¼½¾])/g, (_, mark) => ` ${["1/4", "1/2", "3/4"]["¼½¾".indexOf(mark)]}`);
    const [, money, sign, whole, top, bottom, thousands, plain, unit] = MEASURE.exec(text.replace(/^ +| +$/g, "")) ?? [];
    if (!money === !unit) return null;
    const size = top ? Number(whole ?? 0) + Number(top) / Number(bottom) : Number(thousands?.replaceAll(",", "") ?? plain.replace(",", "."));
    return [sign === "-" ? -size : size, money || (unit.length > 2 ? unit.replace(/s$/, "") : unit)];
  }

  /** @param {Value} value @param {string} unit @param {string[]} units @param {number[]} sizes @param {string} own */
  function converted(value, unit, units, sizes, own) {
    if (!show(value)) return null;
    const found = measure(value);
    if (!found || !units.includes(found[1] || own)) throw wrongValue(value, `a number in ${unit}`);
    return result((found[0] * sizes[units.indexOf(found[1] || own)]) / sizes[units.indexOf(unit)]);
  }

  /** @param {Value} value @param {number} least */
  function countOf(value, least) {
    if (amount(value) < least) throw wrongValue(value, `a number from ${least} up`);
    return Math.trunc(amount(value));
  }

  /** @param {string} text @param {Value} start @param {Value} length */
  const middle = (text, start, length) => [...text].slice(countOf(start, 1) - 1).slice(0, countOf(length, 0)).join("");

  /** @param {string} text @param {Value} length */
  const right = (text, length) => [...text].slice(Math.max(0, [...text].length - countOf(length, 0))).join("");

  /** @param {string} text @param {string} old @param {string} other @param {Value} [which] */
  function substitute(text, old, other, which) {
    let pieces = old ? text.split(old) : [text];
    if (which !== undefined) {
      const at = countOf(which, 1);
      pieces = pieces.length > at ? [pieces.slice(0, at).join(old), pieces.slice(at).join(old)] : [text];
    }
    if ([...pieces.join("")].length + [...other].length * (pieces.length - 1) > limits.text) {
      throw tooLarge(`A text grew past ${grouped(limits.text)} characters.`);
    }
    return pieces.join(other);
  }

  /** @param {Value} value @param {number} before @param {number} after @param {number} places @param {boolean} isGrouped */
  function digits(value, before, after, places, isGrouped) {
    const [size, part = ""] = show(Math.abs(round(value, places))).split(".");
    const padded = size.replace(/^0+/, "").padStart(before, "0");
    const whole = isGrouped ? padded.replace(/\B(?=(\d{3})+$)/g, ",") : padded;
    return places ? `${whole}.${part.padEnd(after, "0")}` : whole;
  }

  /** @param {Formula[]} args @param {Names} names @param {Run} run */
  function ifError([tried, otherwise], names, run) {
    const watching = run.trace;
    return Armsbook.unlessRefused(
      () => Armsbook.evaluate(tried, names, run),
      (problems) => {
        if (problems[0].code === "too-large") throw new Armsbook.Refusal(problems);
        run.trace = watching && Object.assign(watching, { children: [] });
        return Armsbook.evaluate(otherwise, names, run);
      },
    );
  }

  Object.assign(Armsbook.APPLY, {
    PLUS: onNumbers((a, b) => a + b),
    MINUS: onNumbers((a, b) => a - b),
    TIMES: onNumbers((a, b) => a * b),
    NEGATIVE: onNumbers((a) => -a),
    DIVIDE: onNumbers(divide),
    POWER: onNumbers(power),
    PERCENT: onNumbers((a) => a / 100),
    VALUE: onNumbers((a) => a),
    ABS: onNumbers(Math.abs),
    SQRT: onNumbers((a) => power(a, 0.5)),
    INT: onNumbers(Math.floor),
    MOD: onNumbers((a, b) => a - b * Math.floor(tidy(divide(a, b)))),
    ROUND: round,
    ROUNDUP: rounding(Math.ceil),
    ROUNDDOWN: rounding(Math.floor),
    MIN: extreme(Math.min),
    MAX: extreme(Math.max),
    SUM: overAll(total),
    AVERAGE: overAll((numbers) => divide(total(numbers), numbers.length)),
    MEAN: meanOfDice,
    EQUAL: comparison((sign) => sign === 0),
    UNEQUAL: comparison((sign) => sign !== 0),
    LESS: comparison((sign) => sign < 0),
    AT_MOST: comparison((sign) => sign <= 0),
    MORE: comparison((sign) => sign > 0),
    AT_LEAST: comparison((sign) => sign >= 0),
    TRUTH: truth,
    ISBLANK: (/** @type {Value} */ value) => value === null,
    ISNUMBER: (/** @type {Value} */ value) => typeof value === "number",
    SEARCH: search,
    TEXT: asText,
    FIND: find,
    UNMET(/** @type {string} */ message, /** @type {string} */ fix) {
      throw refusal("wrong-value", message, fix);
    },
    CEILING: toMultiple(Math.ceil),
    FLOOR: toMultiple(Math.floor),
    AMOUNT: converted,
    DOUBLEDICE: doubled,
    UPPER: (/** @type {string} */ text) => text.toUpperCase(),
    LOWER: (/** @type {string} */ text) => text.toLowerCase(),
    TRIM: (/** @type {string} */ text) => text.split(" ").filter(Boolean).join(" "),
    LEN: (/** @type {string} */ text) => [...text].length,
    MID: middle,
    RIGHT: right,
    SUBSTITUTE: substitute,
    DIGITS: digits,
    SUMIF: totalIf,
    INDEX: atPlace,
    MATCH: (/** @type {Row[]} */ rows, /** @type {Row} */ row) => rows.indexOf(row) + 1,
  });
  Object.assign(Armsbook, { ifError });
})();
