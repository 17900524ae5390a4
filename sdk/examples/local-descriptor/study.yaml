description: plane_offsets beside built-in local descriptors.
plugins: [build/plane_offsets.so]
extends: fpfh-bow-svm
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
  words.size: 50
  label: {use: forest}
variants:
  plane_offsets: {features: {use: plane_offsets}}
  fpfh: {}
  shot: {features: {use: shot}}
