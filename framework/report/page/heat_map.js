// Values over two axes of a grid, with a small map for each choice of the others.

/**
 * Panels with two dimensions form a table; those with one flow in lines.
 * @param {Panel[]} panels
 * @param {number} fitting How many would fit side by side.
 */
function heatLayout(panels, fitting) {
  const [downs, acrosses] = [
    distinct(panels.map((each) => each.down)),
    distinct(panels.map((each) => each.across)),
  ];
  if (downs.some(Boolean)) {
    const places = panels.map((each) => [acrosses.indexOf(each.across), downs.indexOf(each.down)]);
    return {places, across: acrosses.length, down: downs.length, isTable: true};
  }
  const down = Math.ceil(panels.length / Math.max(1, fitting));
  const across = Math.ceil(panels.length / down);
  const places = panels.map((_, i) => [i % across, Math.floor(i / across)]);
  return {places, across, down, isTable: false};
}

/**
 * @param {Panel} panel
 * @param {{width: number, height: number}} size Of one cell.
 * @param {number[]} range
 * @param {Study} study
 */
function heatCells(panel, {width, height}, [low, high], study) {
  const group = svg('g', {'text-anchor': 'middle', 'font-size': width < 36 ? 9.5 : 11});
  const spell = spellingOf(panel.measure.unit);
  const isRate = panel.measure.unit === 'rate';
  panel.cells.forEach((cells, row) =>
    cells.forEach((cell, column) => {
      const box = {x: column * width, y: row * height, width: width - 0.7, height: height - 0.7};
      const {fill, ink} = shadeOf(
        VIRIDIS,
        high > low ? ((cell?.value ?? 0) - low) / (high - low) : 0.5,
      );
      const rectangle = svg('rect', {...box, fill: cell ? fill : '#f3f4f6'});
      if (!cell) return group.append(rectangle);
      const text =
        width >= (isRate ? 25 : 48) &&
        label(
          box.x + width / 2,
          box.y + height / 2,
          isRate ? percentage(cell.value).replace('100.0', '100') : spell(cell.value),
          {fill: ink, bold: isRate && cell.value === high && high > low},
        );
      group.append(
        linked(
          svg('g', {}, rectangle, text),
          study,
          study.results.variants[cell.variant ?? -1],
          spell(cell.value),
        ),
      );
    }),
  );
  return group;
}

/**
 * @param {Measure} measure
 * @param {number[]} range
 */
function colourBar(measure, [low, high]) {
  const [steps, step] = [50, 4];
  const spell = spellingOf(measure.unit);
  const bar = Array.from({length: steps}, (_, i) =>
    svg('rect', {
      x: (i - steps / 2) * step,
      y: 0,
      width: step + 0.5,
      height: 9,
      fill: shadeOf(VIRIDIS, i / (steps - 1)).fill,
    }),
  );
  return [
    ...bar,
    label(-106, 4.5, spell(low), {anchor: 'end', size: 11, fill: FAINT_INK}),
    label(106, 4.5, spell(high), {size: 11, fill: FAINT_INK}),
    label(0, 21, measure.title, {anchor: 'middle', size: 11, room: 300}),
  ];
}

/**
 * The panels of one measure, on one colour scale.
 * @param {Chart} chart
 * @param {Panel[]} panels
 * @param {Study} study
 */
function heatBlock(chart, panels, study) {
  const [gap, columns] = [10, chart.columns.length];
  const left = 30 + widest(chart.rows, 170, 11);
  const downRoom =
    1.1 *
    widest(
      panels.map((panel) => panel.down),
      130,
    );
  const room = PAGE_WIDTH - left - (downRoom > 0 ? downRoom + 14 : 0);
  const {places, across, down, isTable} = heatLayout(
    panels,
    Math.floor(room / (columns * 40 + gap)),
  );
  const width = Math.max(10, Math.min(60, Math.floor((room / across - gap) / columns)));
  const cell = {width, height: Math.max(15, Math.min(30, 0.62 * width, 700 / chart.rows.length))};
  const [mapWidth, mapHeight] = [columns * width, chart.rows.length * cell.height];
  const labelWidth = widest(chart.columns, 120, 11);
  const isTurned = labelWidth + 4 > width;
  const titleHeight = panels.some((panel) => panel.across) ? 22 : 0;
  const step = mapHeight + gap + (isTable ? 0 : titleHeight);
  const bottom = titleHeight + (down - 1) * step + mapHeight;
  const range = rangeOf(
    panels.flatMap(({cells}) => cells.flat().flatMap((each) => each?.value ?? [])),
  );
  const faint = {size: 11, fill: FAINT_INK};

  const element = svg('g');
  const titled = new Set();
  panels.forEach((panel, i) => {
    const [x, y] = [left + places[i][0] * (mapWidth + gap), titleHeight + places[i][1] * step];
    element.append(placed(x, y, heatCells(panel, cell, range, study)));
    if (!titled.has(`across ${panel.across}`)) {
      element.append(
        label(x + mapWidth / 2, isTable ? 10 : y - 12, panel.across, {
          anchor: 'middle',
          bold: mapWidth >= 140,
          size: 11.5,
          room: mapWidth + 4,
        }),
      );
    }
    if (!titled.has(`down ${panel.down}`)) {
      element.append(
        label(left + across * (mapWidth + gap) - 2, y + mapHeight / 2, panel.down, {
          bold: true,
          size: 11.5,
          room: downRoom,
        }),
      );
    }
    titled.add(`across ${panel.across}`).add(`down ${panel.down}`);
  });
  for (let line = 0; line < down; ++line) {
    chart.rows.forEach((name, row) =>
      element.append(
        label(left - 6, titleHeight + line * step + (row + 0.5) * cell.height, name, {
          ...faint,
          anchor: 'end',
          room: 170,
        }),
      ),
    );
  }
  for (let map = 0; map < across; ++map) {
    chart.columns.forEach((name, column) =>
      element.append(
        label(
          left + map * (mapWidth + gap) + (column + 0.5) * width,
          bottom + (isTurned ? 5 : 11),
          name,
          {...faint, anchor: isTurned ? 'end' : 'middle', turn: isTurned ? -90 : 0, room: 120},
        ),
      ),
    );
  }
  const span = Math.max(across * (mapWidth + gap) - gap, 260);
  const [middle, foot] = [
    left + (across * (mapWidth + gap) - gap) / 2,
    bottom + (isTurned ? labelWidth + 20 : 30),
  ];
  element.append(
    label(9, (titleHeight + bottom) / 2, chart.row_title, {
      anchor: 'middle',
      turn: -90,
      room: bottom + 20,
    }),
    label(middle, foot, chart.column_title, {anchor: 'middle', room: span}),
    placed(Math.max(middle, 165), foot + 18, ...colourBar(panels[0].measure, range)),
  );
  return {element, width: Math.max(left + span + downRoom + 22, 340), height: foot + 56};
}

/**
 * @param {Chart} chart
 * @param {Study} study
 */
function heatMap(chart, study) {
  let [width, height] = [0, 0];
  const blocks = distinct(chart.panels.map((panel) => panel.measure.title)).map((title) => {
    const block = heatBlock(
      chart,
      chart.panels.filter(({measure}) => measure.title === title),
      study,
    );
    const element = placed(0, height, block.element);
    [width, height] = [Math.max(width, block.width), height + block.height];
    return element;
  });
  return figureOf(chartOf(width, height, ...blocks), chart.title, chart.caption);
}
