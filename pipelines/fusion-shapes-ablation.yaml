description: What each block of fusion-shapes adds, and what was tried and left out.
extends: fusion-shapes
variants:
  all: {}
  no-size:         {size: skip}
  no-relief:       {relief: skip}
  no-harmonics:    {harmonics: skip}
  no-box:          {box: skip}
  no-cube:         {cube: skip}
  no-field:        {field: skip}
  no-turned-box:   {turned_box: skip}
  no-turned-field: {turned_field: skip}
  plus-rings:      {rings: {use: pooled_normals, grid: rings, cells: [6, 10], after: size}}
  plus-pairs:      {pairs: {use: point_pairs, heights: 6, bend: 1, after: size}}
  no-balance:      {label.balance: 0}
  more-balance:    {label.balance: 0.5}
evaluation: {folds: 4, metric: mean_recall}
