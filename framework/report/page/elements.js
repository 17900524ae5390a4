// Making elements. Text only ever becomes text nodes, so nothing that a user wrote can be markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | undefined>} Attributes */

const PAGE_WIDTH = 1000;
const INK = '#1e2228';
const FAINT_INK = '#69707a';
const RULE = '#e3e6ea';
const FONT = '"Helvetica Neue", Helvetica, Arial, sans-serif';
const FONT_SIZE = 12;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    const text = typeof value === 'number' ? String(Math.round(100 * value) / 100) : value;
    element.setAttribute(name, text);
  }
  for (const child of children) {
    if (child) element.append(typeof child === 'string' ? printable(child) : child);
  }
  return element;
}

/**
 * XML forbids control characters, so a saved chart could not hold them.
 * @param {string} text
 */
function printable(text) {
  return text.replace(/[^\t\n -\ufffd]/g, '\ufffd');
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * A chart styles itself with attributes, so that it looks the same once saved.
 * @param {number} width
 * @param {number} height
 * @param {Child[]} children
 */
function chartOf(width, height, ...children) {
  const [right, bottom] = [Math.ceil(width), Math.ceil(height)];
  return svg(
    'svg',
    {
      'width': right,
      'height': bottom,
      'viewBox': `0 0 ${right} ${bottom}`,
      'font-family': FONT,
      'font-size': FONT_SIZE,
      'fill': INK,
    },
    ...children,
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Child[]} children
 */
function placed(x, y, ...children) {
  return svg('g', {transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})`}, ...children);
}

const textRuler = /** @type {CanvasRenderingContext2D} */ (html('canvas').getContext('2d'));

/** @param {string} text */
function textWidth(text, size = FONT_SIZE) {
  textRuler.font = `${size}px ${FONT}`;
  return textRuler.measureText(printable(text)).width;
}

/**
 * @param {string[]} texts
 * @param {number} most
 */
function widest(texts, most, size = FONT_SIZE) {
  return Math.min(
    most,
    texts.reduce((width, text) => Math.max(width, textWidth(text, size)), 0),
  );
}

/**
 * @typedef {object} LabelStyle
 * @property {'start' | 'middle' | 'end'} [anchor]
 * @property {number} [size]
 * @property {string} [fill]
 * @property {number} [turn] Degrees.
 * @property {boolean} [bold]
 * @property {number} [room] A longer text is cut short, and is whole in its tooltip.
 */

/**
 * @param {number} x
 * @param {number} y Of the middle of the letters.
 * @param {string} text
 * @param {LabelStyle} style
 */
function label(x, y, text, {anchor, size, fill, turn, bold, room = Infinity} = {}) {
  const fits = (/** @type {string} */ shown) =>
    textWidth(shown, size) * (bold ? 1.1 : 1) <= room + 0.5;
  let shown = text;
  if (room < Infinity && !fits(text)) {
    const letters = [...text].slice(0, Math.max(0, room / 2));
    while (letters.length > 0 && !fits(letters.join('') + '…')) letters.pop();
    shown = letters.join('') + '…';
  }
  return svg(
    'text',
    {
      x,
      y,
      fill,
      'dy': '0.35em',
      'text-anchor': anchor,
      'font-size': size,
      'font-weight': bold ? 'bold' : undefined,
      'transform': turn ? `rotate(${turn} ${x.toFixed(1)} ${y.toFixed(1)})` : undefined,
    },
    shown,
    shown !== text && svg('title', {}, text),
  );
}

/**
 * @param {number[][]} points
 * @param {Attributes} style
 */
function polyline(points, style) {
  const spelled = points.map((point) => point.map((value) => value.toFixed(1)).join()).join(' ');
  return svg('polyline', {points: spelled, fill: 'none', ...style});
}

/**
 * Gives a mark its tooltip, and has a click on it show its variant.
 * @param {SVGElement} mark
 * @param {Study} study
 * @param {Variant | undefined} variant
 * @param {string} text
 */
function linked(mark, study, variant, text) {
  mark.append(svg('title', {}, variant ? `${variant.name}\n${text}` : text));
  if (variant) {
    mark.classList.add('picks');
    mark.addEventListener('click', () => study.pick(variant));
  }
  return mark;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
function button(text, action) {
  const element = html('button', {type: 'button'}, text);
  element.addEventListener('click', action);
  return element;
}

/**
 * @param {Variant[]} variants
 * @param {(variant: Variant) => void} choose
 */
function variantMenu(variants, choose) {
  const menu = html('select', {'aria-label': 'Variant'});
  for (const {rank, name} of variants) menu.append(html('option', {}, `${rank}. ${name}`));
  menu.addEventListener('change', () => choose(variants[menu.selectedIndex]));
  return menu;
}
