description: height_profile beside built-in global descriptors.
plugins: [build/height_profile.so]
extends: sap
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
variants:
  height_profile: {features: {use: height_profile}, grid: {features.bins: [8, 16]}}
  sap: {}
  vfh: {normals: {use: normals, before: features}, features: {use: vfh}}
