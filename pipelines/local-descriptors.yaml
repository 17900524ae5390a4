# Garstka and Peters, "Evaluation of Local 3-D Point Cloud Descriptors in Terms of Suitability for
# Object Classification". The tables are the paper's, in its order; its Table 4 lists its machine.
description: Five local descriptors at two kinds of keypoints, over codebook sizes, C and gamma.
extends: fpfh-bow-svm
resolution: dataset
variants:
  spin_image: {normals.radius: 9 pcr, features: {use: spin_image, radius: 11.3 pcr}}
  pfh:        {features: {use: pfh, radius: 20 pcr}}
  fpfh:       {}
  shot:       {features: {use: shot, radius: 15 pcr}}
  usc:        {normals: skip, features: {use: usc, radius: 20 pcr}}
grid:
  sampling:
    iss: {}
    sparse: {keypoints: {use: uniform_keypoints, radius: 6 pcr}}
  words.size: [10, 20, 50, 100, 200, 500, 1000]
  label.gamma: [0.0001, 0.0008, 0.0064, 0.0512]
  label.c: [1, 5, 25, 125]

report:
  predictions: best
  charts:
    - title: ISS keypoints against sparse sampling, for FPFH
      caption: The paper's Figure 5.
      where: {variant: fpfh}
      panels: [sampling, words.size]
      rows: label.gamma
      columns: label.c
      value: binary_rate
    - title: All descriptors at ISS keypoints
      caption: The paper's Figure 6.
      where: {sampling: iss}
      panels: [variant, words.size]
      rows: label.gamma
      columns: label.c
      value: binary_rate
    - {title: Accuracy against codebook size, x: words.size, lines: variant, panels: sampling, y: accuracy}
  tables:
    - title: Binary rates of FPFH
      caption: The paper's Table 1.
      where:
        - {variant: fpfh, sampling: iss, label.gamma: 0.0008}
        - {variant: fpfh, sampling: sparse, label.gamma: 0.0001}
      rows: words.size
      columns: [sampling, label.c]
      value: binary_rate
    - title: Each descriptor's best parameters
      caption: The paper's Table 2.
      rows: variant
      by: binary_rate
      values: [sampling, words.size, label.c, label.gamma, binary_rate, false_positive_rate]
    - title: Overall classification rates
      caption: The paper's Table 3, where the SVM with the highest decision value gives the label.
      rows: variant
      columns: sampling
      values: [accuracy, exact_rate]
    - title: Keypoints a cloud
      caption: The paper finds about 132 with ISS and 355 with sparse sampling.
      where: {variant: fpfh, words.size: 100, label.gamma: 0.0008, label.c: 125}
      rows: sampling
      values: [keypoints.count, keypoints.time]
    - title: Time to classify one histogram
      caption: The paper's Table 5, with the parameters of Table 2.
      rows: variant
      by: binary_rate
      values: [words.size, label.time]
    - title: Time to compute one local feature
      caption: The paper's Table 6.
      where: {sampling: iss, words.size: 100, label.gamma: 0.0008, label.c: 125}
      rows: variant
      values: [features.time_each]
      relative: features.time_each
      sort: features.time_each
