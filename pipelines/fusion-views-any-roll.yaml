description: fusion-views for a camera, or an object, at any roll.
extends: fusion-views
stages:
  align:  {use: roll_align, after: strays}
  slopes: skip
  features.pose: false
