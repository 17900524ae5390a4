// From values to positions and colours.

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} at From 0 to 1.
 * @property {{value: number, text: string}[]} ticks
 */

/** Okabe and Ito's colours, which colour-blind readers can tell apart, and then some more. */
const PALETTE = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#6a4cbe',
  '#4d4d4d',
  '#8c564b',
  '#9aa521',
];
const VIRIDIS = [
  [68, 1, 84],
  [71, 45, 123],
  [59, 82, 139],
  [44, 114, 142],
  [33, 145, 140],
  [40, 174, 128],
  [94, 201, 98],
  [173, 220, 48],
  [253, 231, 37],
];
const BLUES = [
  [236, 243, 251],
  [158, 202, 225],
  [66, 146, 198],
  [8, 81, 156],
  [8, 48, 107],
];
const ORANGES = [
  [254, 237, 222],
  [253, 174, 107],
  [241, 105, 19],
  [190, 65, 2],
  [127, 39, 4],
];

/** @param {number} index */
function colourOf(index) {
  return PALETTE[index % PALETTE.length];
}

/**
 * @param {number[][]} ramp
 * @param {number} share
 * @returns {{fill: string, ink: string}} The colour, and one for text on it.
 */
function shadeOf(ramp, share) {
  const place = Math.min(Math.max(share, 0), 1) * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  const [red, green, blue] = ramp[below].map((low, i) =>
    Math.round(low + (place - below) * (ramp[below + 1][i] - low)),
  );
  const isLight = 0.299 * red + 0.587 * green + 0.114 * blue > 135;
  return {fill: `rgb(${red},${green},${blue})`, ink: isLight ? INK : '#fff'};
}

/** @param {number[]} values */
function rangeOf(values) {
  if (values.length === 0) return [0, 1];
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * @param {number[]} values
 * @param {string} unit
 * @returns {Scale}
 */
function linearScale(values, unit, tickCount = 5, fromZero = unit !== 'rate') {
  let [low, high] = rangeOf(values);
  if (fromZero) low = Math.min(low, 0);
  if (unit === 'rate') [low, high] = [Math.max(low - 0.005, 0), Math.min(high + 0.005, 1)];
  if (!(high > low)) high = low + 1;
  const power = 10 ** Math.floor(Math.log10((high - low) / tickCount));
  const step = power * ([1, 2, 5].find((each) => each * power * tickCount >= high - low) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  const ticks = Array.from({length: last - first + 1}, (_, i) => {
    const value = (first + i) * step;
    const text = unit === 'rate' ? `${allDigits.format(100 * value)}%` : spellingOf(unit)(value);
    return {value, text: value === 0 ? '0' : text};
  });
  return {at: (value) => (value / step - first) / (last - first), ticks};
}

/**
 * Values too close for a log scale's ticks get a linear one.
 * @param {number[]} values
 * @param {string} unit
 * @returns {Scale}
 */
function logScale(values, unit) {
  const positive = values.filter((value) => value > 0);
  const [least, most] = rangeOf(positive.length > 0 ? positive : [1]).map(Math.log10);
  if (most - least < 0.5) {
    return linearScale([0.97 * 10 ** least, 1.03 * 10 ** most], unit, 6, false);
  }
  const margin = 0.08 * (most - least);
  const [low, high] = [least - margin, most + margin];
  const ticks = [];
  for (let exponent = Math.floor(low); exponent <= high; ++exponent) {
    for (const digit of high - low > 3.5 ? [1] : high - low > 0.9 ? [1, 2, 5] : [1, 2, 3, 5, 7]) {
      const value = digit * 10 ** exponent;
      const isShown = Math.log10(value) >= low && Math.log10(value) <= high;
      if (isShown) ticks.push({value, text: spellingOf(unit)(value)});
    }
  }
  return {at: (value) => Math.max(0, (Math.log10(value) - low) / (high - low)), ticks};
}

/**
 * A scale over the positions of an axis's choices. Numbers in one unit lie where they belong, on a
 * log scale if that spreads them more evenly; other choices are equally spaced.
 * @param {string[]} choices
 * @returns {Scale}
 */
function choiceScale(choices) {
  const parts = choices.map((text) => /^([-+]?\d*\.?\d+(?:e[-+]?\d+)?)\s*([a-z%°]*)$/i.exec(text));
  const numbers = parts.map((part) => Number(part?.[1]));
  const isNumeric =
    numbers.every(Number.isFinite) &&
    distinct(numbers).length === choices.length &&
    distinct(parts.filter((_, i) => numbers[i] !== 0).map((part) => part?.[2])).length <= 1;
  let places = isNumeric ? numbers : choices.map((_, i) => i);
  const [least, most] = rangeOf(places);
  if (isNumeric && least > 0 && most >= 16 * least) {
    const logs = numbers.map(Math.log);
    if (smallestGap(logs) > smallestGap(numbers)) places = logs;
  }
  const [low, high] = rangeOf(places);
  const margin = isNumeric ? 0.04 : 0.5 / choices.length;
  const share = (/** @type {number} */ i) => (high > low ? (places[i] - low) / (high - low) : 0.5);
  return {
    at: (i) => margin + (1 - 2 * margin) * share(i),
    ticks: choices
      .map((text, value) => ({value, text}))
      .sort((a, b) => share(a.value) - share(b.value)),
  };
}

/**
 * As a share of the whole range.
 * @param {number[]} values
 */
function smallestGap(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, i) => value - sorted[i]);
  return rangeOf(gaps)[0] / (sorted[sorted.length - 1] - sorted[0]);
}
