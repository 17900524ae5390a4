// Values along one axis of a grid, with a line for each row and a panel for each value.

const MOST_LINES_WITH_BARS = 4;

/**
 * The first dimension picks the colour, and the others the dashes.
 * @param {Chart} chart
 * @param {Study} study
 * @returns {Pen[]}
 */
function pensOf(chart, study) {
  const firsts = distinct(chart.row_choices.map((choices) => choices[0]));
  const rests = distinct(chart.row_choices.map((choices) => choices.slice(1).join()));
  const order = firsts.every((name) => study.families.includes(name)) ? study.families : firsts;
  return chart.row_choices.map((choices) => {
    const [first, rest] = [order.indexOf(choices[0]), rests.indexOf(choices.slice(1).join())];
    return {
      colour: colourOf(first),
      marker: rests.length > 1 ? rest : first,
      dash: DASHES[(rest + Math.floor(first / PALETTE.length)) % DASHES.length],
    };
  });
}

/**
 * @param {Chart} chart
 * @param {Panel} panel
 */
function lineScaleOf(chart, panel) {
  const sharing = chart.scales_apart
    ? [panel]
    : chart.panels.filter((other) => other.measure.title === panel.measure.title);
  const values = sharing
    .flatMap((other) => other.cells.flat())
    .flatMap((cell) => {
      const hasBar = chart.rows.length <= MOST_LINES_WITH_BARS;
      return cell ? [cell.value, ...(hasBar && cell.interval ? cell.interval : [])] : [];
    });
  const [least, most] = rangeOf(values);
  const isWide = panel.measure.unit !== 'rate' && least > 0 && most > 50 * least;
  return (isWide && !chart.scales_apart ? logScale : linearScale)(values, panel.measure.unit);
}

/**
 * @param {Chart} chart
 * @param {Panel} panel
 * @param {{width: number, height: number}} box
 * @param {Study} study
 */
function linePanel(chart, panel, box, study) {
  // Variants that lack the axis come in a last column without a name, and are drawn as levels.
  const scale = choiceScale(chart.columns.filter((name) => name !== ''));
  const axes = axesOf(
    box,
    {scale, title: chart.column_title},
    {scale: lineScaleOf(chart, panel), title: panel.measure.title},
  );
  const [bars, lines] = [svg('g', {opacity: 0.45}), svg('g')];
  pensOf(chart, study).forEach((pen, row) => {
    const cells = panel.cells[row];
    const points = scale.ticks.flatMap(({value: column}) => {
      const cell = cells[column];
      return cell ? [{...cell, x: axes.x(column)}] : [];
    });
    const level = cells[chart.columns.indexOf('')];
    const path = level
      ? [
          {...level, x: axes.left},
          {...level, x: axes.right},
        ]
      : points;
    lines.append(
      polyline(
        path.map(({x, value}) => [x, axes.y(value)]),
        strokeOf(pen),
      ),
    );
    if (chart.rows.length <= MOST_LINES_WITH_BARS) {
      const aside = 4 * (row - (chart.rows.length - 1) / 2);
      for (const {x, interval = []} of points) {
        bars.append(
          polyline(
            interval.map((end) => [x + aside, axes.y(end)]),
            {stroke: pen.colour},
          ),
        );
      }
    }
    for (const {x, value, variant} of level ? path : points) {
      lines.append(
        linked(
          marker(x, axes.y(value), pen, points.length > 15 ? 0.7 : 1.1),
          study,
          study.results.variants[variant ?? -1],
          spellingOf(panel.measure.unit)(value),
        ),
      );
    }
  });
  return [axes.element, bars, lines];
}

/**
 * Breaks a title at its commas.
 * @param {string} title
 * @param {number} room
 */
function titleLines(title, room) {
  /** @type {string[]} */
  const lines = [];
  for (const part of title ? title.split(', ') : []) {
    const longer = `${lines[lines.length - 1]}, ${part}`;
    if (lines.length > 0 && 1.1 * textWidth(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(part);
  }
  return lines;
}

/**
 * @param {Chart} chart
 * @param {Study} study
 */
function lineChart(chart, study) {
  const count = chart.panels.length;
  const across = count === 1 ? 1 : count === 2 || count === 4 ? 2 : 3;
  const box = {width: [680, 490, 333][across - 1], height: [340, 300, 250][across - 1]};
  const room = box.width - 70;
  const titles = chart.panels.map(({down, across: name}) =>
    titleLines([down, name].filter(Boolean).join(', '), room),
  );
  const titleHeight = rangeOf(titles.map((lines) => lines.length))[1] * 15 + 4;
  const legend = legendOf(
    pensOf(chart, study).flatMap((pen, row) => {
      const swatch = [
        polyline(
          [
            [-12, 0],
            [12, 0],
          ],
          strokeOf(pen),
        ),
        marker(0, 0, pen, 1.1),
      ];
      return chart.rows[row] ? [{text: chart.rows[row], swatch}] : [];
    }),
    across * box.width,
  );
  const step = box.height + titleHeight + 8;
  const panels = chart.panels.map((panel, i) =>
    placed(
      (i % across) * box.width,
      legend.height + Math.floor(i / across) * step,
      ...titles[i].map((text, line) =>
        label(box.width / 2 + 22, 12 + 15 * line, text, {anchor: 'middle', bold: true, room}),
      ),
      placed(0, titleHeight, ...linePanel(chart, panel, box, study)),
    ),
  );
  const hasBars =
    chart.rows.length <= MOST_LINES_WITH_BARS &&
    chart.panels.some((panel) => panel.cells.flat().some((cell) => cell?.interval));
  const height = legend.height + Math.ceil(count / across) * step;
  return figureOf(
    chartOf(across * box.width, height, legend.element, ...panels),
    chart.title,
    chart.caption + (hasBars ? ' Bars are 95% intervals.' : ''),
  );
}

/**
 * @param {ViewOffset} viewOffset
 * @returns {Chart}
 */
function viewOffsetChart({attribute, distance, average, curves}) {
  const offsets = distinct(curves.flatMap(({points}) => points.map(([offset]) => offset)));
  const rows = ['the same object', 'the same class', 'other classes'];
  const title = distance === 'squared' ? 'sum of squared differences' : `${distance} distance`;
  return {
    kind: 'lines',
    title: 'Descriptor distance against view offset',
    caption:
      `The ${average} ${title} between the descriptors of two views. A descriptor is steady ` +
      'where the first line stays low, and tells classes apart where the last lies above the rest.',
    row_title: '',
    column_title: `offset in ${attribute}`,
    rows,
    row_choices: rows.map((row) => [row]),
    columns: offsets.map((offset) => String(Number(offset.toPrecision(6)))),
    scales_apart: true,
    panels: curves.map(({variant, points}) => ({
      down: '',
      across: variant,
      measure: {title, unit: 'number'},
      cells: rows.map((_, kind) =>
        offsets.map((offset) => {
          const value = points.find((point) => point[0] === offset)?.[kind + 1];
          return typeof value === 'number' ? {value} : null;
        }),
      ),
    })),
  };
}
