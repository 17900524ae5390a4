// Confusion matrices: one large with its names, and small ones side by side.

const MOST_SMALL_MATRICES = 18;

/**
 * Each row's shares, right answers in blue and wrong ones in orange. Failures get a last column.
 * @param {Variant} variant
 * @param {string[]} classes
 * @param {number} size Of one cell.
 * @param {boolean} isDetailed
 */
function confusionCells(variant, classes, size, isDetailed) {
  const totals = classes.map(() => 0);
  for (const [truth, , weight] of variant.confusion) totals[truth] += weight;
  const group = svg('g', {'text-anchor': 'middle', 'font-size': size < 30 ? 9 : 11});
  for (const [truth, answer, weight] of variant.confusion) {
    const share = weight / totals[truth] || 0;
    const {fill, ink} =
      truth === answer ? shadeOf(BLUES, share) : shadeOf(ORANGES, 0.85 * share ** 0.7);
    const [x, y] = [size * (answer < 0 ? classes.length : answer), size * truth];
    const cell = svg('rect', {x, y, width: size, height: size, fill});
    group.append(
      !isDetailed
        ? cell
        : svg(
            'g',
            {},
            cell,
            size >= 18 &&
              label(x + size / 2, y + size / 2, share < 0.005 ? '<1' : (100 * share).toFixed(0), {
                fill: ink,
              }),
            svg(
              'title',
              {},
              `${classes[truth]} → ${classes[answer] ?? 'failed'}: ` +
                `${threeDigits.format(weight)} (${percent(share)})`,
            ),
          ),
    );
  }
  const width = size * (classes.length + (variant.failures > 0 ? 1 : 0));
  group.append(
    svg('rect', {width, height: size * classes.length, fill: 'none', stroke: '#b4b9c0'}),
  );
  return group;
}

/**
 * @param {Variant} variant
 * @param {string[]} classes
 */
function confusionMatrix(variant, classes) {
  const answers = variant.failures > 0 ? [...classes, '(failed)'] : classes;
  const size = Math.max(11, Math.min(38, Math.floor(720 / answers.length)));
  const font = {size: Math.min(12, size - 2.5), room: 150};
  const nameRoom = widest(answers, font.room, font.size);
  const [left, top] = [nameRoom + 32, 24];
  const [right, bottom] = [size * answers.length, size * classes.length];
  const faint = {...font, fill: FAINT_INK, anchor: /** @type {const} */ ('end')};

  const group = placed(left, top);
  for (let i = 1; i < answers.length; ++i) {
    group.append(
      polyline(
        [
          [i * size, 0],
          [i * size, bottom],
        ],
        {stroke: '#f0f1f3'},
      ),
      polyline(
        [
          [0, i * size],
          [right, i * size],
        ],
        {stroke: '#f0f1f3'},
      ),
    );
  }
  group.append(confusionCells(variant, classes, size, true));
  classes.forEach((name, i) => {
    group.append(label(-6, (i + 0.5) * size, name, {...font, anchor: 'end'}));
    [variant.recall[i], variant.precision[i]].forEach((rate, column) =>
      group.append(
        label(
          right + 54 + 62 * column,
          (i + 0.5) * size,
          rate === null ? '–' : percent(rate),
          faint,
        ),
      ),
    );
  });
  answers.forEach((name, i) =>
    group.append(label((i + 0.5) * size, bottom + 8, name, {...font, anchor: 'end', turn: -60})),
  );
  const foot = bottom + 0.87 * nameRoom + 28;
  group.append(
    label(right + 54, -11, 'recall', {...faint, size: 11}),
    label(right + 116, -11, 'precision', {...faint, size: 11}),
    label(9 - left, bottom / 2, 'true class', {anchor: 'middle', turn: -90}),
    label(right / 2, foot, 'answer', {anchor: 'middle'}),
  );
  return figureOf(
    chartOf(left + right + 120, top + foot + 10, group),
    `Confusion matrix of ${variant.name}`,
    'The percentage of each class’s test samples that got each answer; darker is more.',
  );
}

/** @param {Study} study */
function confusionOverview(study) {
  const {classes, metric} = study.results;
  const named = namedVariants(study).slice(0, MOST_SMALL_MATRICES);
  const across = Math.ceil(named.length / Math.ceil(named.length / 6));
  const step = Math.min(classes.length > 20 ? 320 : 200, PAGE_WIDTH / across);
  const side = step - 22;
  const matrices = named.map(({variant, text}, i) =>
    linked(
      placed(
        (i % across) * step + 11,
        Math.floor(i / across) * (step + 28),
        label(side / 2, 9, text, {anchor: 'middle', bold: true, room: side}),
        label(side / 2, 25, percent(variant[metric]), {
          anchor: 'middle',
          size: 11,
          fill: FAINT_INK,
        }),
        placed(
          0,
          36,
          svg('rect', {width: side, height: side, fill: '#fff'}),
          confusionCells(variant, classes, side / classes.length, false),
        ),
      ),
      study,
      variant,
      'Click for the names',
    ),
  );
  const height = Math.ceil(named.length / across) * (step + 28) - 10;
  return figureOf(
    chartOf(across * step, height, ...matrices),
    'Confusion matrices',
    'True classes run down and answers across; right answers are blue, and wrong ones orange. ' +
      'Click one to see it large.',
  );
}
