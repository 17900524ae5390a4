description: random_points beside the built-in detectors, before FPFH.
plugins: [build/random_points.so]
extends: fpfh-bow-svm
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
  words.size: 50
  label: {use: forest}
variants:
  random_points: {keypoints: {use: random_points}}
  iss: {}
  uniform_keypoints: {keypoints: {use: uniform_keypoints}}
