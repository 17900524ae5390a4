// What the program puts into the page. The scripts share one scope, and are joined at build time.

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} family
 * @property {Record<string, string>} coordinates
 * @property {number} rank
 * @property {[number, number]} interval
 * @property {Partial<Record<Rate, number>>} [spread]
 * @property {number} p_value
 * @property {boolean} tied_with_best
 * @property {boolean} chosen_on_test
 * @property {(number | null)[]} recall
 * @property {(number | null)[]} precision
 * @property {[number, number, number][]} confusion The truth, the answer or -1, and the weight.
 * @property {number} answers
 * @property {number} failures
 * @property {number} skipped
 * @property {number} seconds_per_sample
 * @property {number} points_per_second
 * @property {{id: string, seconds: number, size: number}[]} stage_costs
 * @property {{choice: Record<string, string>, splits: number}[]} [tuned]
 * @property {Mistake[]} [mistakes]
 * @property {Record<string, unknown>} pipeline
 * @property {number} accuracy
 * @property {number} mean_recall
 * @property {number} macro_f1
 * @property {number} top3
 * @property {number} [binary_rate]
 * @property {number} [exact_rate]
 * @property {number} [false_positive_rate]
 */

/** @typedef {'accuracy' | 'mean_recall' | 'macro_f1'} Metric */
/** @typedef {Metric | 'top3' | 'binary_rate' | 'exact_rate' | 'false_positive_rate'} Rate */

/**
 * @typedef {object} Mistake
 * @property {string} sample
 * @property {number} truth
 * @property {number} predicted
 * @property {number} probability
 * @property {number} picture
 */

/**
 * @typedef {object} Stage
 * @property {string} id
 * @property {string} use
 * @property {number} calls
 * @property {number} cached
 * @property {number} fits
 * @property {number} seconds
 * @property {number[]} inputs
 * @property {Record<string, unknown>} parameters
 */

/**
 * @typedef {object} ViewOffset
 * @property {string} attribute
 * @property {string} distance
 * @property {string} average
 * @property {{variant: string, points: [number, ...(number | null)[]][]}[]} curves
 */

/**
 * @typedef {object} Results
 * @property {string} descry
 * @property {string} name
 * @property {string} description
 * @property {number[]} seeds
 * @property {string} instruction_set
 * @property {{name: string, version: string, build: string}[]} plugins
 * @property {{samples: number, objects: number, digest: string}} data
 * @property {string} protocol
 * @property {Metric} metric
 * @property {string[]} classes
 * @property {{sample: string, stage: string, reason: string}[]} failed
 * @property {string[]} notes
 * @property {Stage[]} stages
 * @property {Variant[]} variants
 * @property {string[]} [pictures] PNG files in base 64.
 * @property {ViewOffset} [view_offset]
 */

/** @typedef {{title: string, unit: string}} Measure */
/** @typedef {{value: number, variant?: number, interval?: [number, number]} | null} ChartCell */
/** @typedef {{down: string, across: string, measure: Measure, cells: ChartCell[][]}} Panel */

/**
 * A line chart has a line for each row, and its x in the columns.
 * @typedef {object} Chart
 * @property {'lines' | 'heat_map'} kind
 * @property {string} title
 * @property {string} caption
 * @property {string} row_title
 * @property {string} column_title
 * @property {string[]} rows
 * @property {string[][]} row_choices
 * @property {string[]} columns
 * @property {Panel[]} panels
 * @property {boolean} [scales_apart] Whether each panel has a y scale of its own.
 */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string} caption
 * @property {string} file
 * @property {{text: string, span: number}[][]} headings
 * @property {boolean[]} is_text
 * @property {{text: string, is_best: boolean}[][]} rows
 */

/**
 * @typedef {object} Study
 * @property {Results} results
 * @property {Variant[]} ranked
 * @property {Variant[]} leaders The best of each family, best first.
 * @property {string[]} families In the order in which they were written.
 * @property {(variant: Variant) => void} pick Shows a variant in detail.
 */
