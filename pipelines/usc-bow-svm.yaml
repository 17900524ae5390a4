description: USC at ISS keypoints, a bag of words, one SVM a class.
extends: fpfh-bow-svm
stages:
  normals: skip
  features: {use: usc, radius: 20 pcr}
  words.size: 200   # the paper's Table 2
