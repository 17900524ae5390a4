description: Nine quick descriptors and a kernel that balances them. The most accurate for depth-camera views.
stages:
  data:     {use: dataset}
  strays:   {use: drop_strays}
  patches:  {use: patches, view: true}
  size:     {use: size}
  sphere:   {use: misfit, to: sphere}
  smooth:   {use: misfit, to: polynomials}
  relief:   {use: relief}
  slopes:   {use: point_pairs, distance: 4, slope: 4, angles: 5, bend: 1}
  lengths:  {use: point_pairs, distance: 1, length: 12, slope: 4, bend: 6}
  bends:    {use: point_pairs, distance: 5, bend: 6, skew: 4, twist: 4}
  normals:  {use: pooled_normals, cells: [3, 3, 3], diagonals: true}
  features: {use: patch_features}
  words:    {use: vlad, size: 16}
  fused:    {use: concat}
  label:    {use: kernel_ridge, gamma: 1, ridge: 0.01, balance: 0.5}
