description: centre_distances beside built-in global descriptors.
plugins: [build/centre_distances.so]
extends: sap
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
variants:
  centre_distances:  # Its first stage runs once, for both counts.
    distances: {use: centre_distances, before: features}
    features: {use: centre_distances_quantiles}
    grid: {features.count: [8, 16]}
  d2: {features: {use: d2}}
  sap: {}
