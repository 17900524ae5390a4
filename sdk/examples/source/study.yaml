description: Built-in descriptors on the files that range_files reads.
plugins: [build/range_files.so]
stages:
  data:     {use: range_files, path: data}  # --data FOLDER takes the path's place
  features: {use: d2}
  label:    {use: knn}
variants:
  d2: {}
  depth_buffer: {features: {use: depth_buffer}}
