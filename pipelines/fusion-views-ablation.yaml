description: What each block of fusion-views adds, and what was tried and left out.
extends: fusion-views
variants:
  all: {}
  no-depth:     {depth: skip}
  no-size:      {size: skip}
  no-roughness: {roughness: skip}
  no-relief:    {relief: skip}
  no-slopes:    {slopes: skip}
  no-lengths:   {lengths: skip}
  no-bends:     {bends: skip}
  no-words:     {features: skip, words: skip}
  no-true-size: {size: skip, lengths: skip}
  no-balance:   {label.balance: 0}
  plus-axes:    {axes: {use: size, of: axes, after: size}}
  plus-normals: {normals: {use: pooled_normals, cells: [3, 3, 3], diagonals: true, after: size}}
  mirrored:     {mirror: {use: mirror, when: train, after: strays}}
evaluation: {folds: 6, metric: mean_recall}
