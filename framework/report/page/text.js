// Numbers and names as the reader sees them.

/** @type {Record<Rate, string>} */
const RATE_TITLES = {
  accuracy: 'accuracy',
  mean_recall: 'mean recall',
  macro_f1: 'macro F1',
  top3: 'top-3',
  binary_rate: 'binary rate',
  exact_rate: 'exact rate',
  false_positive_rate: 'false positives',
};

const threeDigits = new Intl.NumberFormat('en', {maximumSignificantDigits: 3});
const allDigits = new Intl.NumberFormat('en', {maximumSignificantDigits: 10});

/**
 * To one decimal. An exact tie goes to the even digit, as it does in the terminal and the tables.
 * @param {number} fraction
 */
function percentage(fraction) {
  const value = 100 * fraction;
  return (value % 1 === 0.25 ? value - 0.01 : value).toFixed(1);
}

/** @param {number} fraction */
function percent(fraction) {
  return `${percentage(fraction)}%`;
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds >= 1 || seconds === 0) return `${threeDigits.format(seconds)} s`;
  if (seconds >= 1e-3) return `${threeDigits.format(1e3 * seconds)} ms`;
  return `${threeDigits.format(1e6 * seconds)} µs`;
}

/** @param {number} value */
function quantity(value) {
  if (value >= 1e6) return `${threeDigits.format(value / 1e6)} M`;
  if (value !== 0 && Math.abs(value) < 1e-4) return Number(value.toPrecision(3)).toExponential();
  return value >= 1e4 ? `${threeDigits.format(value / 1e3)} k` : threeDigits.format(value);
}

/**
 * @param {string} unit
 * @returns {(value: number) => string}
 */
function spellingOf(unit) {
  return unit === 'rate' ? percent : unit === 'seconds' ? duration : quantity;
}

/**
 * @param {number} count
 * @param {string} singular
 */
function counted(count, singular, plural = `${singular}s`) {
  return `${allDigits.format(count)} ${count === 1 ? singular : plural}`;
}

/** @param {[number, number]} interval */
function intervalText([low, high]) {
  return `${percentage(low)} to ${percentage(high)}`;
}

/**
 * Names that begin with an id, such as `words.size`, keep their case.
 * @param {string} text
 */
function sentenceCase(text) {
  return /^\w+[.:]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @template T
 * @param {T[]} items
 */
function distinct(items) {
  return [...new Set(items)];
}
