description: What each block of fusion-views adds, and what was tried and left out.
extends: fusion-views
variants:
  all: {}
  no-size:    {size: skip}
  no-sphere:  {sphere: skip}
  no-smooth:  {smooth: skip}
  no-relief:  {relief: skip}
  no-slopes:  {slopes: skip}
  no-lengths: {lengths: skip}
  no-bends:   {bends: skip}
  no-normals: {normals: skip}
  no-words:   {features: skip, words: skip}
  no-true-size: {size: skip, sphere: skip, lengths: skip}
  no-balance: {label.balance: 0}
  plus-axes:  {axes: {use: size, of: axes, after: size}}
  plus-field: {field: {use: distance_field, after: size}}
  fisher:     {words: {use: fisher, size: 16}}
  mirrored:   {mirror: {use: mirror, when: train, after: strays}}
evaluation: {metric: mean_recall}
