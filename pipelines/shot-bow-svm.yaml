description: SHOT at ISS keypoints, a bag of words, one SVM a class.
extends: fpfh-bow-svm
stages:
  features: {use: shot, radius: 15 pcr}
