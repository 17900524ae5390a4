description: FPFH at ISS keypoints, a bag of words, one SVM a class.
stages:
  data:      {use: dataset}
  strays:    skip
  normals:   {use: normals, radius: 8 pcr}
  keypoints: {use: iss, radius: 6 pcr}
  features:  {use: fpfh, radius: 20 pcr}
  words:     {use: bag_of_words, size: 100}
  label:     {use: svm, c: 125, gamma: 0.0008}
