// The sortable ranking.

const ROWS_AT_FIRST = 20;
const MOST_AXIS_COLUMNS = 5;
const MOST_COLUMNS_AT_FIRST = 14;

/**
 * @typedef {object} RankingColumn
 * @property {string} title
 * @property {(variant: Variant) => number | string} key What it sorts by, best first.
 * @property {(variant: Variant) => Child[]} cell
 * @property {boolean} [isText]
 * @property {boolean} [isSpare] Hidden at first, if the table would be too wide.
 */

/**
 * @param {Variant} variant
 * @param {Rate} rate
 */
function rateText(variant, rate) {
  const [value, spread] = [variant[rate], variant.spread?.[rate]];
  if (value === undefined) return '';
  return percent(value) + (spread === undefined ? '' : ` ± ${percentage(spread)}`);
}

/**
 * @param {Study} study
 * @returns {RankingColumn}
 */
function intervalColumn({results, ranked}) {
  const [low, high] = rangeOf(ranked.flatMap((variant) => variant.interval));
  const x = (/** @type {number} */ value) =>
    5 + 100 * (high > low ? (value - low) / (high - low) : 1);
  return {
    title: '',
    key: (variant) => variant.rank,
    cell: (variant) => {
      const colour = variant.tied_with_best ? PALETTE[0] : '#8b929c';
      const best = x(ranked[0][results.metric]);
      return [
        svg(
          'svg',
          {width: 110, height: 16},
          polyline(
            [
              [best, 0],
              [best, 16],
            ],
            {stroke: RULE},
          ),
          polyline(
            variant.interval.map((end) => [x(end), 8]),
            {'stroke': colour, 'stroke-width': 2},
          ),
          marker(x(variant[results.metric]), 8, {colour, marker: 0}, 1.15),
        ),
      ];
    },
  };
}

/**
 * Each axis gets a column of its own, unless there are too many.
 * @param {Study} study
 * @returns {RankingColumn[]}
 */
function nameColumns({results}) {
  const axes = distinct(results.variants.flatMap(({coordinates}) => Object.keys(coordinates)));
  const key = axes.length > MOST_AXIS_COLUMNS ? 'name' : 'family';
  return [
    {title: 'variant', isText: true, key: (each) => each[key], cell: (each) => [each[key]]},
    ...(key === 'name' ? [] : axes).map((axis) => {
      const choiceOf = (/** @type {Variant} */ {coordinates}) => String(coordinates[axis] ?? '');
      const isNumeric = results.variants.every((each) => !isNaN(parseFloat(choiceOf(each) || '0')));
      return {
        title: axis.replace('.', '.\u200b'),
        key: (/** @type {Variant} */ each) =>
          isNumeric ? parseFloat(choiceOf(each) || '0') : choiceOf(each),
        cell: (/** @type {Variant} */ each) => [choiceOf(each)],
      };
    }),
  ];
}

/**
 * @param {Study} study
 * @returns {RankingColumn[]}
 */
function rankingColumns(study) {
  const {metric} = study.results;
  const rateColumn = (/** @type {Rate} */ rate) => ({
    title: RATE_TITLES[rate],
    key: (/** @type {Variant} */ variant) =>
      (rate === 'false_positive_rate' ? 1 : -1) * (variant[rate] ?? NaN) || 0,
    cell: (/** @type {Variant} */ variant) => [rateText(variant, rate)],
  });
  const others = /** @type {Rate[]} */ (Object.keys(RATE_TITLES)).filter(
    (rate) => rate !== metric && study.ranked.some((variant) => rate in variant),
  );
  return [
    {title: 'rank', key: ({rank}) => rank, cell: ({rank}) => [String(rank)]},
    {
      title: '',
      key: ({rank}) => rank,
      cell: (variant) => [
        variant.tied_with_best && variant.rank > 1 && '=',
        variant.chosen_on_test && '*',
      ],
    },
    ...nameColumns(study),
    rateColumn(metric),
    intervalColumn(study),
    {
      title: '95% interval',
      key: ({interval}) => -interval[0],
      cell: ({interval}) => [html('small', {}, intervalText(interval))],
    },
    ...others.map((rate) => ({...rateColumn(rate), isSpare: rate.endsWith('_rate')})),
    {
      title: 'time a sample',
      key: (variant) => variant.seconds_per_sample,
      cell: (variant) => [duration(variant.seconds_per_sample)],
    },
  ];
}

/** @param {Study} study */
function rankingCaption({results, ranked}) {
  return html(
    'figcaption',
    {},
    `Ranked by ${RATE_TITLES[results.metric]}. Intervals come from resampling objects, not views. `,
    results.seeds.length > 1 && `± is the standard deviation over ${results.seeds.length} seeds. `,
    ranked.some((variant) => variant.tied_with_best && variant.rank > 1) &&
      '= cannot be told from the best (paired test over objects, 5% level). ',
    ranked.some((variant) => variant.chosen_on_test) &&
      '* best of its grid, chosen on the test data, so too high; “tune:” gives an honest score. ',
    'Click a heading to sort, or a row for its details.',
  );
}

/** @param {Study} study */
function rankingTable(study) {
  const columns = rankingColumns(study);
  const collator = new Intl.Collator('en', {numeric: true});
  const view = {column: columns[0], direction: 1, limit: ROWS_AT_FIRST};
  const search = html('input', {'type': 'search', 'placeholder': 'Filter', 'aria-label': 'Filter'});
  const leadersOnly = html('input', {type: 'checkbox'});
  const allRates = html('input', {type: 'checkbox'});
  const isCrowded = columns.length > MOST_COLUMNS_AT_FIRST && columns.some((each) => each.isSpare);
  const classOf = (/** @type {RankingColumn} */ {isText, isSpare}) =>
    isText ? 'text' : isSpare && isCrowded ? 'spare' : undefined;
  const body = html('tbody');
  const more = button('', () => update({limit: Infinity}));

  const headings = columns.map((column) =>
    html(
      'th',
      {class: classOf(column)},
      column.title &&
        button(column.title, () =>
          update({column, direction: view.column === column ? -view.direction : 1}),
        ),
    ),
  );

  const table = html(
    'table',
    {class: 'ranking'},
    html('thead', {}, html('tr', {}, ...headings)),
    body,
  );

  function rowOf(/** @type {Variant} */ variant) {
    const row = html(
      'tr',
      {class: 'picks'},
      ...columns.map((column) => html('td', {class: classOf(column)}, ...column.cell(variant))),
    );
    row.addEventListener('click', () => study.pick(variant));
    return row;
  }

  function update(change = {}) {
    Object.assign(view, change);
    const words = search.value.toLowerCase().split(/\s+/);
    const variants = (leadersOnly.checked ? study.leaders : study.ranked)
      .filter(({name}) => words.every((word) => name.toLowerCase().includes(word)))
      .sort((first, second) => {
        const [a, b] = [view.column.key(first), view.column.key(second)];
        return (
          view.direction * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)))
        );
      });
    const shown = variants.filter(
      (each, i) => i < view.limit || (each.chosen_on_test && view.column === columns[0]),
    );
    body.replaceChildren(...shown.map(rowOf));
    table.classList.toggle('whole', allRates.checked);
    more.textContent = `Show all ${allDigits.format(variants.length)}`;
    more.hidden = variants.length === shown.length;
    headings.forEach((heading, i) =>
      heading.setAttribute(
        'aria-sort',
        columns[i] !== view.column ? 'none' : view.direction > 0 ? 'ascending' : 'descending',
      ),
    );
  }

  for (const input of [search, leadersOnly, allRates])
    input.addEventListener('input', () => update());
  update();
  const hasGrids = study.leaders.length > 1 && study.leaders.length < study.ranked.length;
  return html(
    'figure',
    {},
    (study.ranked.length > 12 || isCrowded) &&
      html(
        'div',
        {class: 'controls'},
        search,
        hasGrids && html('label', {}, leadersOnly, ' only the best of each grid'),
        isCrowded && html('label', {}, allRates, ' one-against-the-rest rates'),
      ),
    html('div', {class: 'scroll'}, table),
    html('div', {class: 'controls'}, more),
    rankingCaption(study),
  );
}
