description: nearest_mean beside built-in classifiers, on SAP.
plugins: [build/nearest_mean.so]
extends: sap
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
  scaled: {use: standardize, before: label}
variants:
  nearest_mean: {label: {use: nearest_mean}}
  knn: {label: {use: knn}}
  forest: {}
