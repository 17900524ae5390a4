description: fusion-views for a camera, or an object, at any roll.
extends: fusion-views
stages:
  align:   {use: roll_align, after: strays}
  slopes:  {use: point_pairs, distance: 1, length: 14, bend: 8, skew: 3}
  normals: {use: distance_field, cells: 6}
  features.pose: false
