description: Built-in descriptors on the files that range_files reads.
plugins: [build/range_files.so]
stages:
  data:     {use: range_files, path: data}  # --data FOLDER takes the path's place
  features: {use: sap}
  label:    {use: knn}
variants:
  sap: {}
  shape_context: {features: {use: shape_context}}
