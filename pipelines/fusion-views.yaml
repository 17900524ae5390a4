description: Eight quick descriptors and a kernel that balances them. The most accurate for depth-camera views.
stages:
  data:      {use: dataset}
  strays:    {use: drop_strays}
  depth:     {use: depth_buffer}
  patches:   {use: patches, view: true}
  size:      {use: size}
  roughness: {use: roughness}
  relief:    {use: relief}
  slopes:    {use: point_pairs, distance: 4, slope: 4, angles: 5, bend: 1}
  lengths:   {use: point_pairs, distance: 1, length: 12, slope: 4, bend: 6}
  bends:     {use: point_pairs, distance: 5, bend: 6, skew: 4, twist: 4}
  features:  {use: patch_features}
  words:     {use: fisher, size: 32, dimensions: 16}
  fused:     {use: concat}
  label:     {use: kernel_ridge, gamma: 0.5, ridge: 0.005, balance: 0.5}
