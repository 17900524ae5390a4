// The page, section by section.

const MOST_LISTED_FAILURES = 200;

/** @param {Study} study */
function verdictOf({results, ranked}) {
  const [best] = ranked;
  const ties = ranked.filter((variant) => variant !== best && variant.tied_with_best);
  const names =
    ties.length <= 2 ? ties.map(({name}) => name).join(' and ') : `${ties.length} other variants`;
  const rivals =
    ties.length > 0 ? `${names} cannot be told from it.` : 'It is better than each of the others.';
  return html(
    'p',
    {class: 'verdict'},
    html('b', {}, best.name),
    ranked.length > 1 ? ' ranks first, with ' : ' reaches ',
    html('b', {}, `${percent(best[results.metric])} ${RATE_TITLES[results.metric]}`),
    ` (95% interval ${intervalText(best.interval)}) `,
    `at ${duration(best.seconds_per_sample)} a sample. `,
    ranked.length > 1 && rivals,
    best.chosen_on_test &&
      ' As the best of a grid, chosen on the test data, its score is too high.',
  );
}

/** @param {Results} results */
function notesOf({notes, failed}) {
  const all =
    failed.length === 0
      ? notes
      : [
          ...notes,
          `${counted(failed.length, 'failure')}, listed at the end. ` +
            'A failed test sample counts as wrong.',
        ];
  return (
    all.length > 0 &&
    html(
      'ul',
      {class: 'notes'},
      ...all.map((note) =>
        html(
          'li',
          {},
          ...note.split('`').map((part, i) => (i % 2 ? html('code', {}, part) : part)),
        ),
      ),
    )
  );
}

/** @param {Table} table */
function askedTable({title, caption, file, headings, is_text: isText, rows}) {
  if (rows.length === 0) return leftOut(title);
  const head = headings.map((row, level) =>
    html(
      'tr',
      {},
      ...row.map(({text, span}, i) => {
        const isGroup = level + 1 < headings.length && text !== '';
        return html(
          'th',
          {colspan: span, class: isGroup ? 'group' : isText[i] ? 'text' : undefined},
          text,
        );
      }),
    ),
  );
  const body = rows.map((row) =>
    html(
      'tr',
      {},
      ...row.map((cell, i) =>
        html(
          'td',
          {class: cell.is_best ? 'best' : isText[i] ? 'text' : undefined},
          cell.text || '–',
        ),
      ),
    ),
  );
  return html(
    'figure',
    {},
    html(
      'figcaption',
      {},
      html('b', {}, `Table ${file.replace(/\D/g, '')}. ${sentenceCase(title)}.`),
      ` ${caption}`,
    ),
    html(
      'div',
      {class: 'scroll'},
      html('table', {}, html('thead', {}, ...head), html('tbody', {}, ...body)),
    ),
  );
}

/** @param {string} title */
function leftOut(title) {
  return html(
    'p',
    {class: 'facts'},
    `“${title}” is left out: no variant of this run has its values.`,
  );
}

/**
 * @param {Chart} chart
 * @param {Study} study
 */
function askedChart(chart, study) {
  const panels = chart.panels.filter(({cells}) => cells.flat().some(Boolean));
  if (panels.length === 0) return leftOut(chart.title);
  return (chart.kind === 'lines' ? lineChart : heatMap)({...chart, panels}, study);
}

/** @param {Results} results */
function recordOf(results) {
  const {failed} = results;
  const failures = failed
    .slice(0, MOST_LISTED_FAILURES)
    .map(({sample, stage, reason}) =>
      html('li', {}, sample && `${sample}, in `, `${stage}: ${reason}`),
    );
  return [
    factList([
      ['protocol', results.protocol],
      [results.seeds.length > 1 ? 'seeds' : 'seed', results.seeds.join(', ')],
      ['data digest', results.data.digest],
      ['program', `Descry ${results.descry}, with ${results.instruction_set}`],
      ['plugins', results.plugins.map(({name, version}) => `${name} ${version}`).join(', ')],
    ]),
    failed.length > 0 &&
      html(
        'details',
        {},
        html('summary', {}, counted(failed.length, 'failure')),
        html(
          'ul',
          {},
          ...failures,
          failed.length > failures.length && html('li', {}, 'results.json lists the rest.'),
        ),
      ),
  ];
}

/**
 * @param {Results} results
 * @returns {Study}
 */
function studyOf(results) {
  const ranked = [...results.variants].sort((a, b) => a.rank - b.rank);
  const seen = new Set();
  const leaders = ranked.filter(({family}) => !seen.has(family) && seen.add(family));
  const families = distinct(results.variants.map(({family}) => family));
  return {results, ranked, leaders, families, pick: () => {}};
}

function drawReport() {
  /** @type {{results: Results, charts: Chart[], tables: Table[]}} */
  const {results, charts, tables} = JSON.parse(document.getElementById('data')?.textContent ?? '');
  const study = studyOf(results);
  const isComparison = study.ranked.length > 1;
  const pictured = study.ranked.filter((variant) => variant.mistakes);
  const details = chooser(study.ranked, (variant) => variantDetails(variant, results));
  const mistakes =
    pictured.length > 0 && chooser(pictured, (variant) => [mistakeGallery(variant, results)]);
  study.pick = (variant) => {
    details.show(variant);
    if (mistakes) mistakes.show(variant);
    details.element.scrollIntoView({behavior: 'smooth'});
  };
  if (results.view_offset?.curves.length) charts.push(viewOffsetChart(results.view_offset));

  /** @type {[string, Child[]][]} */
  const parts = [
    [
      isComparison ? 'Ranking' : 'Score',
      [rankingTable(study), isComparison && tradeOffChart(study)],
    ],
    ['Charts', charts.map((chart) => askedChart(chart, study))],
    ['Tables', tables.map(askedTable)],
    ['Classes', [namedVariants(study).length > 1 && confusionOverview(study), details.element]],
    ['Mistakes', [mistakes && mistakes.element]],
    ['Time', [stageTimeChart(study), stageGraph(results.stages)]],
    ['Record', recordOf(results)],
  ];
  const sections = parts.filter(([, children]) => children.some(Boolean));
  const {samples, objects} = results.data;
  document.title = `${results.name} · Descry`;
  document
    .querySelector('main')
    ?.append(
      html(
        'header',
        {},
        html('h1', {}, results.name),
        html('p', {class: 'lead'}, results.description),
        html(
          'p',
          {class: 'facts'},
          `${counted(study.ranked.length, 'variant')} · ` +
            `${counted(samples, 'sample')} ` +
            `of ${counted(objects, 'object')} ` +
            `in ${counted(results.classes.length, 'class', 'classes')} · ` +
            results.protocol,
        ),
        verdictOf(study),
        notesOf(results),
        html(
          'nav',
          {},
          ...sections.map(([title]) => html('a', {href: `#${title.toLowerCase()}`}, title)),
        ),
      ),
      ...sections.map(([title, children]) =>
        html('section', {id: title.toLowerCase()}, html('h2', {}, title), ...children),
      ),
    );
}
