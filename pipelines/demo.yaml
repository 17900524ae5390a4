description: Global and local descriptors of household objects, as a simulated depth camera sees them.
stages:
  data:      {use: synthetic, objects: 10, views: 6}
  normals:   skip
  keypoints: skip
  features:  {use: sap}
  words:     skip
  label:     {use: forest, trees: 100}
variants:
  sap: {}
  d2:           {features: {use: d2}}
  depth_buffer: {features: {use: depth_buffer}}
  esf:          {features: {use: esf}}
  vfh:          {normals: {use: normals}, features: {use: vfh}}
  fpfh:
    normals:   {use: normals}
    keypoints: {use: uniform_keypoints}
    features:  {use: fpfh, radius: 12 pcr}
    words:     {use: bag_of_words, size: 50}
  spin_image:
    normals:   {use: normals}
    keypoints: {use: uniform_keypoints}
    features:  {use: spin_image}
    words:     {use: bag_of_words, size: 50}
evaluation: {folds: 5}
report:
  tables:
    - {title: Recall of each class, rows: class, columns: variant}
