description: random_words beside the built-in bag of words, on FPFH.
plugins: [build/random_words.so]
extends: fpfh-bow-svm
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
  label: {use: forest}
variants:
  random_words: {words: {use: random_words, size: 50}}
  bag_of_words: {words.size: 50}
