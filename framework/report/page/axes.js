// The parts that charts share.

const DASHES = [undefined, '6 3', '2 3', '8 3 2 3'];
const MARKERS = [
  'M-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0 -6.8 0',
  'M-3 -3h6v6h-6z',
  'M0 -4.2l4 7h-8z',
  'M0 -4.2l4.2 4.2l-4.2 4.2l-4.2 -4.2z',
  'M0 4.2l4 -7h-8z',
  'M-3 -4l7 4l-7 4z',
  'M3 -4l-7 4l7 4z',
];

/** @typedef {{colour: string, marker: number, dash?: string}} Pen */

/**
 * @param {number} x
 * @param {number} y
 * @param {Pen} pen
 */
function marker(x, y, pen, size = 1) {
  return svg('path', {
    'd': MARKERS[pen.marker % MARKERS.length],
    'fill': pen.colour,
    'stroke': '#fff',
    'stroke-width': 0.6,
    'transform': `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${size})`,
  });
}

/** @param {Pen} pen */
function strokeOf(pen) {
  return {'stroke': pen.colour, 'stroke-width': 1.7, 'stroke-dasharray': pen.dash};
}

/**
 * Entries flow in centred lines.
 * @param {{text: string, swatch: SVGElement[]}[]} entries Swatches reach 12 either side of zero.
 * @param {number} width
 */
function legendOf(entries, width) {
  const [lineHeight, room] = [19, 300];
  const lines = [{group: svg('g'), width: 0}];
  for (const {text, swatch} of entries) {
    const needed = 46 + widest([text], room);
    if (lines[lines.length - 1].width + needed > width) lines.push({group: svg('g'), width: 0});
    const line = lines[lines.length - 1];
    line.group.append(placed(line.width + 12, 0, ...swatch, label(17, 0, text, {room})));
    line.width += needed;
  }
  return {
    element: svg(
      'g',
      {},
      ...lines.map((line, i) =>
        placed((width - line.width) / 2 + 8, 9 + i * lineHeight, line.group),
      ),
    ),
    height: entries.length > 0 ? lines.length * lineHeight + 8 : 0,
  };
}

/**
 * Axes that fill a box, with their ticks and titles.
 * @param {{width: number, height: number}} box
 * @param {{scale: Scale, title: string}} across
 * @param {{scale: Scale, title: string}} up
 */
function axesOf({width, height}, across, up) {
  const left =
    32 +
    widest(
      up.scale.ticks.map((tick) => tick.text),
      70,
      11,
    );
  const last = across.scale.ticks.slice(-1).map((tick) => tick.text);
  const [right, top] = [width - Math.max(16, widest(last, 110, 11) / 2 + 2), 8];
  const x = (/** @type {number} */ value) => left + (right - left) * across.scale.at(value);
  const tickWidth = widest(
    across.scale.ticks.map((tick) => tick.text),
    110,
    11,
  );
  const isSlanted = tickWidth > 40 && (tickWidth + 6) * across.scale.ticks.length > right - left;
  const bottom = height - 44 - (isSlanted ? 0.55 * tickWidth : 0);
  const y = (/** @type {number} */ value) => bottom + (top - bottom) * up.scale.at(value);

  const element = svg('g');
  for (const {value, text} of up.scale.ticks) {
    element.append(
      polyline(
        [
          [left, y(value)],
          [right, y(value)],
        ],
        {stroke: RULE},
      ),
      label(left - 7, y(value), text, {anchor: 'end', size: 11, fill: FAINT_INK}),
    );
  }
  const reach = isSlanted ? 8 : tickWidth / 2 + 3;
  let taken = -Infinity;
  for (const {value, text} of across.scale.ticks) {
    element.append(
      polyline(
        [
          [x(value), bottom],
          [x(value), bottom + 4],
        ],
        {stroke: INK},
      ),
    );
    if (x(value) - reach < taken) continue;
    taken = x(value) + reach;
    element.append(
      label(x(value), bottom + 14, text, {
        anchor: isSlanted ? 'end' : 'middle',
        turn: isSlanted ? -35 : 0,
        size: 11,
        fill: FAINT_INK,
        room: 110,
      }),
    );
  }
  element.append(
    polyline(
      [
        [left, top],
        [left, bottom],
        [right, bottom],
      ],
      {stroke: INK},
    ),
    label((left + right) / 2, height - 11, across.title, {anchor: 'middle', room: right - left}),
    label(11, (top + bottom) / 2, up.title, {anchor: 'middle', turn: -90, room: height - 30}),
  );
  return {element, x, y, left, right, top, bottom};
}

/**
 * A numbered figure whose chart can be saved.
 * @param {SVGElement} chart
 * @param {string} title
 * @param {string} caption
 */
function figureOf(chart, title, caption) {
  filled(chart, {'role': 'img', 'aria-label': printable(title)}, []);
  const save = button('Save as SVG', () => {
    const file = new Blob([new XMLSerializer().serializeToString(chart)], {type: 'image/svg+xml'});
    const name =
      title
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-')
        .slice(0, 80) ?? 'figure';
    html('a', {href: URL.createObjectURL(file), download: `${name}.svg`}).click();
  });
  return html(
    'figure',
    {class: 'numbered'},
    html('div', {class: 'scroll'}, chart),
    html('figcaption', {}, html('b', {}, `${sentenceCase(title)}.`), ` ${caption}`, save),
  );
}
