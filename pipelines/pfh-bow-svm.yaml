description: PFH at ISS keypoints, a bag of words, one SVM a class.
extends: fpfh-bow-svm
stages:
  features: {use: pfh, radius: 20 pcr}
