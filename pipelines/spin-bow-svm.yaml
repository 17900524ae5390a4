description: Spin images at ISS keypoints, a bag of words, one SVM a class.
extends: fpfh-bow-svm
stages:
  normals.radius: 9 pcr
  features: {use: spin_image, radius: 11.3 pcr}   # bins of 1 pcr
  words.size: 50                                  # the paper's Table 2
