// The plan's graph, with the time spent in each stage.

const MOST_SEPARATE_STAGES = 24;

/**
 * @typedef {object} GraphNode
 * @property {Stage[]} stages
 * @property {Set<GraphNode>} inputs
 * @property {number} layer
 * @property {number} y
 */

/**
 * In a large plan, the stages of one id and use are drawn as one.
 * @param {Stage[]} stages
 */
function graphNodes(stages) {
  /** @type {Map<string, GraphNode>} */
  const nodes = new Map();
  const nodeOf = stages.map((stage, i) => {
    const key = JSON.stringify(stages.length > MOST_SEPARATE_STAGES ? [stage.id, stage.use] : i);
    const node = nodes.get(key) ?? {stages: [], inputs: new Set(), layer: 0, y: 0};
    nodes.set(key, node);
    node.stages.push(stage);
    return node;
  });
  stages.forEach((stage, i) =>
    stage.inputs.forEach((input) => nodeOf[i].inputs.add(nodeOf[input])),
  );

  // Variants may order two stages differently, which makes a circle here; one edge of it goes.
  const [open, done] = [new Set(), new Set()];
  const place = (/** @type {GraphNode} */ node) => {
    if (done.has(node)) return;
    open.add(node);
    for (const input of node.inputs) {
      if (open.has(input)) {
        node.inputs.delete(input);
      } else {
        place(input);
        node.layer = Math.max(node.layer, input.layer + 1);
      }
    }
    open.delete(node);
    done.add(node);
  };
  nodes.forEach(place);
  return tidied([...done]);
}

/**
 * Drops each edge that a longer path implies, and moves each node up to its first reader.
 * @param {GraphNode[]} nodes Each after its inputs.
 */
function tidied(nodes) {
  /** @type {Map<GraphNode, GraphNode[]>} */
  const ancestors = new Map();
  for (const node of nodes) {
    const further = [...node.inputs].flatMap((input) => ancestors.get(input) ?? []);
    for (const implied of further) node.inputs.delete(implied);
    ancestors.set(node, distinct([...further, ...node.inputs]));
  }
  const last = rangeOf(nodes.map(({layer}) => layer))[1];
  for (const node of [...nodes].reverse()) {
    const readers = nodes.filter(({inputs}) => inputs.has(node));
    node.layer = Math.min(last, ...readers.map(({layer}) => layer - 1));
  }
  return nodes;
}

/**
 * @param {GraphNode} node
 * @param {'seconds' | 'calls' | 'cached' | 'fits'} figure
 */
function totalOf({stages}, figure) {
  return stages.reduce((sum, stage) => sum + stage[figure], 0);
}

/**
 * @param {GraphNode} node
 * @param {{width: number, height: number}} box
 * @param {number} longest
 */
function graphBox(node, box, longest) {
  const [{id, use, parameters}] = node.stages;
  const [seconds, calls, cached] = [
    totalOf(node, 'seconds'),
    totalOf(node, 'calls'),
    totalOf(node, 'cached'),
  ];
  const {fill, ink} = shadeOf(ORANGES, (0.6 * seconds) / longest || 0);
  const room = box.width - 14;
  return [
    svg('rect', {
      ...box,
      'rx': 4,
      'fill': seconds > 0 ? fill : '#f3f4f6',
      'stroke': '#9aa0a8',
      'stroke-width': 0.7,
    }),
    label(7, 12, use + (node.stages.length > 1 ? ` × ${node.stages.length}` : ''), {
      bold: true,
      size: 11,
      fill: ink,
      room,
    }),
    label(7, 26, id, {size: 10.5, fill: ink, room}),
    label(
      7,
      40,
      seconds === 0 && calls === 0 ? 'cached' : duration(seconds) + (cached > 0 ? ' + cache' : ''),
      {size: 11, fill: ink, room},
    ),
    svg(
      'title',
      {},
      `${id} (${use}): ${counted(calls, 'call')}, ${counted(totalOf(node, 'fits'), 'fit')}, ` +
        `${allDigits.format(cached)} from the cache` +
        (node.stages.length === 1 ? `\n${pipelineText(parameters)}` : ''),
    ),
  ];
}

/**
 * Each node goes level with its readers; beyond the tallest layer, with its inputs.
 * @param {GraphNode[][]} layers
 * @param {number} rowHeight
 */
function stackLayers(layers, rowHeight) {
  const nodes = layers.flat();
  /** @type {(layer: GraphNode[], linked: (node: GraphNode) => GraphNode[]) => void} */
  const stack = (layer, linked) => {
    const levelOf = (/** @type {GraphNode} */ node) =>
      linked(node).reduce((sum, other, _, all) => sum + other.y / all.length, 0);
    let free = 10;
    for (const node of layer.sort((a, b) => levelOf(a) - levelOf(b))) {
      node.y = Math.max(free, levelOf(node));
      free = node.y + rowHeight;
    }
  };
  for (const layer of [...layers].reverse()) {
    stack(layer, (node) => nodes.filter(({inputs}) => inputs.has(node)));
  }
  const heights = layers.map((layer) => layer.length);
  for (const layer of layers.slice(heights.lastIndexOf(rangeOf(heights)[1]) + 1)) {
    stack(layer, ({inputs}) => [...inputs]);
  }
}

/** @param {Stage[]} stages */
function stageGraph(stages) {
  const nodes = graphNodes(stages);
  const layers = Array.from({length: rangeOf(nodes.map(({layer}) => layer))[1] + 1}, (_, layer) =>
    nodes.filter((node) => node.layer === layer),
  );
  const step = Math.max(122, Math.min(190, PAGE_WIDTH / layers.length));
  const [box, rowHeight] = [{width: Math.min(step - 22, 136), height: 51}, 64];
  stackLayers(layers, rowHeight);
  const bottom = rangeOf(nodes.map(({y}) => y))[1] + rowHeight;

  // An edge that passes a layer runs through the gap between its boxes that is nearest its way.
  const wayOf = (/** @type {GraphNode} */ from, /** @type {GraphNode} */ to) => {
    const way = [];
    for (let layer = from.layer + 1; layer < to.layer; ++layer) {
      const wanted = to.y + box.height / 2;
      const gaps = layers[layer].flatMap(({y}) => [y - 6.5, y + box.height + 6.5]);
      const isFree = layers[layer].every(({y}) => wanted < y - 6 || wanted > y + box.height + 6);
      way.push(
        isFree ? wanted : gaps.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0],
      );
    }
    return [from.y + box.height / 2, ...way, to.y + box.height / 2];
  };
  const edges = nodes.flatMap((to) =>
    [...to.inputs].map((from) => {
      const bends = wayOf(from, to).map((y, i, way) => {
        const [x, half] = [(from.layer + i) * step, (step - box.width) / 2];
        return i === 0
          ? `M${x + box.width} ${y}`
          : `H${x - 2 * half}C${x - half} ${way[i - 1]} ${x - half} ${y} ${x} ${y}`;
      });
      return svg('path', {d: bends.join(''), fill: 'none', stroke: '#9aa0a8'});
    }),
  );
  const longest = rangeOf(nodes.map((node) => totalOf(node, 'seconds')))[1];
  const boxes = nodes.map((node) =>
    placed(node.layer * step, node.y, ...graphBox(node, box, longest)),
  );
  return figureOf(
    chartOf((layers.length - 1) * step + box.width + 2, bottom, placed(1, 0, ...edges, ...boxes)),
    'The graph, with the time spent in each stage',
    'Times are summed over threads, and include training. What variants share is computed ' +
      'once. An edge is left out where a longer path implies it.' +
      (nodes.length < stages.length
        ? ' “× n” stands for n stages that differ in parameters or inputs.'
        : ''),
  );
}
