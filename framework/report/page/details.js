// One variant at a time: its figures, its confusions and its worst mistakes.

/** @param {[string, string | false | undefined][]} facts */
function factList(facts) {
  return html(
    'dl',
    {},
    ...facts.flatMap(([name, text]) => (text ? [html('dt', {}, name), html('dd', {}, text)] : [])),
  );
}

/**
 * As YAML that reads back the same.
 * @param {Record<string, unknown>} pipeline
 */
function pipelineText(pipeline) {
  /** @returns {string} */
  const flow = (/** @type {unknown} */ value) => {
    if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
    if (value && typeof value === 'object') return `{${entries(value).join(', ')}}`;
    const isPlain = typeof value === 'string' && /^-?[\w./][\w./ -]*$/.test(value);
    return isPlain ? value : JSON.stringify(value);
  };
  const entries = (/** @type {object} */ map) =>
    Object.entries(map).map(([key, value]) => `${flow(key)}: ${flow(value)}`);
  return Object.entries(pipeline)
    .map(([key, value]) =>
      key === 'stages'
        ? ['stages:', ...entries(Object(value))].join('\n  ')
        : `${key}: ${flow(value)}`,
    )
    .join('\n');
}

/**
 * @param {Variant} variant
 * @param {Results} results
 */
function variantDetails(variant, {classes, metric}) {
  const choices = variant.tuned?.map(
    ({choice, splits}) =>
      `${Object.entries(choice)
        .map((pair) => pair.join('='))
        .join(', ')} in ${counted(splits, 'split')}`,
  );
  return [
    factList([
      [
        RATE_TITLES[metric],
        `${rateText(variant, metric)}, 95% interval ${intervalText(variant.interval)}`,
      ],
      [
        'against the best',
        variant.rank > 1 &&
          `p = ${threeDigits.format(variant.p_value)}, ` +
            (variant.tied_with_best ? 'so it cannot be told from the best' : 'so it is worse'),
      ],
      [
        'speed',
        `${duration(variant.seconds_per_sample)} a sample, ` +
          `${quantity(variant.points_per_second)} points a second`,
      ],
      [
        'answers',
        allDigits.format(variant.answers) +
          (variant.failures > 0
            ? `, with ${counted(variant.failures, 'failure')} counted as wrong`
            : '') +
          (variant.skipped > 0 ? `; ${counted(variant.skipped, 'test sample')} skipped` : ''),
      ],
      ['tune chose', choices?.join('; ')],
    ]),
    html(
      'details',
      {},
      html('summary', {}, 'The pipeline, with every parameter'),
      html('pre', {}, pipelineText(variant.pipeline)),
    ),
    confusionMatrix(variant, classes),
  ];
}

/**
 * @param {Variant} variant
 * @param {Results} results
 */
function mistakeGallery(variant, {classes, pictures = []}) {
  const cards = (variant.mistakes ?? []).map(({sample, truth, predicted, probability, picture}) =>
    html(
      'div',
      {},
      pictures[picture] &&
        html('img', {src: `data:image/png;base64,${pictures[picture]}`, alt: sample}),
      html('b', {}, classes[truth]),
      ' → ',
      html('span', {class: 'wrong'}, classes[predicted]),
      ` ${(100 * probability).toFixed(0)}%`,
      html('small', {title: sample}, sample.replace(/^.{2,}(.{23})$/su, '…$1')),
    ),
  );
  if (cards.length === 0) return html('p', {}, `${variant.name} gave no wrong answer.`);
  return html(
    'figure',
    {class: 'numbered'},
    html('div', {class: 'gallery'}, ...cards),
    html(
      'figcaption',
      {},
      html('b', {}, `What ${variant.name} got wrong most confidently.`),
      ' The true class, the answer and its probability, for one view of each object.',
    ),
  );
}

/**
 * A part of the page that shows whichever of the variants is chosen.
 * @param {Variant[]} variants
 * @param {(variant: Variant) => Node[]} draw
 */
function chooser(variants, draw) {
  const content = html('div');
  const menu = variantMenu(variants, show);
  function show(/** @type {Variant} */ variant) {
    if (!variants.includes(variant)) return;
    menu.selectedIndex = variants.indexOf(variant);
    content.replaceChildren(...draw(variant));
  }
  show(variants[0]);
  return {
    element: html(
      'div',
      {},
      variants.length > 1 && html('div', {class: 'controls'}, menu),
      content,
    ),
    show,
  };
}
