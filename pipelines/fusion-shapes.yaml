description: Eight quick descriptors and a kernel that balances them. The most accurate for whole, upright shapes.
stages:
  data:         {use: dataset}
  strays:       {use: drop_strays}
  patches:      {use: patches}
  size:         {use: size, of: upright}
  relief:       {use: relief}
  harmonics:    {use: ring_harmonics}
  box:          {use: pooled_normals, cells: [3, 3, 4], diagonals: true}
  cube:         {use: pooled_normals, grid: cube, cells: [4, 4, 5]}
  field:        {use: distance_field}
  # The same shape turned to a heading of its own, for data whose shapes face every way.
  heading:      {use: heading_align}
  turned_box:   {use: pooled_normals, cells: [4, 4, 4], scale: 2}
  turned_field: {use: distance_field}
  fused:        {use: concat}
  label:        {use: kernel_ridge, gamma: 0.1, ridge: 0.01, balance: 0.25}
