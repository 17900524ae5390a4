description: fusion-shapes for shapes at any turn about the up axis.
extends: fusion-shapes
stages:
  align:        {use: heading_align, after: patches}
  heading:      skip
  turned_field: skip
