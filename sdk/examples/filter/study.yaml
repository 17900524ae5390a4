description: drop_farthest beside built-in filters, before SAP.
plugins: [build/drop_farthest.so]
extends: sap
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
variants:
  drop_farthest: {strays: {use: drop_farthest}}
  drop_strays: {}
  unfiltered: {strays: skip}
