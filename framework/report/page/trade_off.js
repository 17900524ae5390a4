// Accuracy against time, and where each variant's time goes.

const MOST_NAMED_VARIANTS = 20;

/**
 * A small study shows every variant by name; a large one the best of each family.
 * @param {Study} study
 */
function namedVariants({ranked, leaders}) {
  const shortName = (/** @type {Variant} */ {family, coordinates}) => {
    const choices = Object.entries(coordinates).map(
      ([axis, choice]) => `${axis.split('.').pop()}=${choice}`,
    );
    return (leaders.length === 1 && choices.length > 0 ? choices : [family, ...choices]).join(', ');
  };
  if (ranked.length <= 8) return ranked.map((variant) => ({variant, text: shortName(variant)}));
  return leaders.slice(0, MOST_NAMED_VARIANTS).map((variant) => ({variant, text: variant.family}));
}

/**
 * Puts each name at the first place around its point that is free.
 * @param {{x: number, y: number, text: string, fill: string}[]} points
 * @param {{left: number, right: number, top: number, bottom: number}} frame
 */
function pointLabels(points, frame) {
  const taken = points.map(({x, y}) => ({left: x - 5, right: x + 5, y}));
  return points.map(({x, y, text, fill}) => {
    const width = widest([text], 240);
    const places = [0, -12, 12, -24, 24, -36, 36].flatMap((rise) =>
      [x + 9, x - 9 - width].map((left) => ({left, right: left + width, y: y + rise})),
    );
    const place = places.find(
      (own) =>
        own.left > frame.left &&
        own.right < frame.right + 12 &&
        own.y > frame.top - 1 &&
        own.y < frame.bottom + 1 &&
        taken.every(
          (other) =>
            own.right < other.left || own.left > other.right || Math.abs(own.y - other.y) > 11.5,
        ),
    );
    if (!place) return undefined;
    taken.push(place);
    return filled(
      label(place.left, place.y, text, {fill, room: 240}),
      {'stroke': '#fff', 'stroke-width': 3, 'paint-order': 'stroke', 'pointer-events': 'none'},
      [],
    );
  });
}

/**
 * The steps along the variants that no quicker one beats.
 * @param {Study} study
 */
function frontierOf({results, ranked}) {
  /** @type {number[][]} */
  const steps = [];
  for (const variant of [...ranked].sort((a, b) => a.seconds_per_sample - b.seconds_per_sample)) {
    const [seconds, score] = [variant.seconds_per_sample, variant[results.metric]];
    const best = steps[steps.length - 1]?.[1];
    if (best === undefined) steps.push([seconds, score]);
    else if (score > best) steps.push([seconds, best], [seconds, score]);
  }
  return steps;
}

/** @param {Study} study */
function tradeOffChart(study) {
  const {metric} = study.results;
  const named = namedVariants(study);
  const box = {width: 860, height: 390};
  const scores = [
    ...study.ranked.map((each) => each[metric]),
    ...named.flatMap(({variant}) => variant.interval),
  ];
  const axes = axesOf(
    box,
    {
      scale: logScale(
        study.ranked.map((each) => each.seconds_per_sample),
        'seconds',
      ),
      title: 'time a sample',
    },
    {scale: linearScale(scores, 'rate', 7), title: RATE_TITLES[metric]},
  );
  const penOf = (/** @type {string} */ family) => {
    const index = study.families.indexOf(family);
    return {colour: colourOf(index), marker: index};
  };
  const markOf = (/** @type {Variant} */ variant, /** @type {number} */ size) =>
    linked(
      marker(
        axes.x(variant.seconds_per_sample),
        axes.y(variant[metric]),
        penOf(variant.family),
        size,
      ),
      study,
      variant,
      `${percent(variant[metric])}, ${duration(variant.seconds_per_sample)}`,
    );

  const crowd = svg('g', {'fill-opacity': 0.45, 'stroke-opacity': 0});
  for (const each of study.ranked) crowd.append(markOf(each, study.ranked.length > 200 ? 0.7 : 1));
  const points = named.map(({variant, text}) => ({
    variant,
    text,
    fill: penOf(variant.family).colour,
    x: axes.x(variant.seconds_per_sample),
    y: axes.y(variant[metric]),
  }));
  const plot = svg(
    'g',
    {},
    axes.element,
    polyline(
      frontierOf(study).map(([seconds, score]) => [axes.x(seconds), axes.y(score)]),
      {'stroke': '#9aa0a8', 'stroke-dasharray': '3 3'},
    ),
    crowd,
    ...points.map(({variant, x, fill}) =>
      polyline(
        variant.interval.map((end) => [x, axes.y(end)]),
        {'stroke': fill, 'stroke-width': 1.3, 'opacity': 0.6},
      ),
    ),
    ...points.map(({variant}) => markOf(variant, 1.5)),
    ...pointLabels(points, axes),
  );
  return figureOf(
    chartOf(box.width, box.height, plot),
    `${RATE_TITLES[metric]} against time`,
    'The time is that of one test sample, from reading it to its label, as if the variant ran ' +
      'alone. Bars are 95% intervals; the dashed line joins the variants ' +
      'that no quicker one beats.' +
      (named.length < study.ranked.length ? ' Large marks are the best of each grid.' : ''),
  );
}

/** @param {Study} study */
function stageTimeChart(study) {
  const named = namedVariants(study);
  const paths = named.map(({variant}) => variant.stage_costs.map(({id}) => id));
  const ids = distinct(paths.sort((a, b) => b.length - a.length).flat());
  const [width, rowHeight] = [860, 23];
  const legend = legendOf(
    ids.map((text, i) => ({
      text,
      swatch: [svg('rect', {x: 0, y: -6, width: 12, height: 12, fill: colourOf(i)})],
    })),
    width,
  );
  const left =
    widest(
      named.map(({text}) => text),
      280,
    ) + 10;
  const room = width - left - 70;
  const rows = named.map(({variant, text}, row) => {
    let x = left;
    const parts = variant.stage_costs.flatMap(({id, seconds}) => {
      const length = (room * seconds) / variant.seconds_per_sample || 0;
      const part = svg('rect', {
        x,
        y: 2,
        width: length,
        height: rowHeight - 4,
        fill: colourOf(ids.indexOf(id)),
        stroke: '#fff',
      });
      x += length;
      return [
        linked(part, study, variant, `${id}: ${duration(seconds)}`),
        length > 52 &&
          label(x - length / 2, rowHeight / 2, duration(seconds), {
            anchor: 'middle',
            size: 11,
            fill: '#fff',
          }),
      ];
    });
    return placed(
      0,
      legend.height + row * rowHeight,
      ...parts,
      label(left - 8, rowHeight / 2, text, {anchor: 'end', room: 280}),
      label(left + room + 8, rowHeight / 2, duration(variant.seconds_per_sample), {bold: true}),
    );
  });
  return figureOf(
    chartOf(width, legend.height + rows.length * rowHeight, legend.element, ...rows),
    'Each stage’s share of a sample’s time',
    'Totals are on the right. Training is not counted.',
  );
}
