description: Every descriptor of the SAP paper's Table I, and ESF.
extends: sap-variants
variants:
  d2:            {features: {use: d2}}
  shape_index:   {normals: {use: normals, before: features}, features: {use: shape_index}}
  shape_context: {features: {use: shape_context}}
  depth_buffer:  {features: {use: depth_buffer}}
  gfpfh:
    normals:  {use: normals, before: features}
    local:    {use: fpfh, radius: 10 pcr, before: features}
    features: {use: gfpfh}
  grsd:          {normals: {use: normals, before: features}, features: {use: grsd}}
  esf:           {features: {use: esf}}
report:
  tables:
    - {title: Recall, rows: variant, columns: classifier, values: [mean_recall]}
    - {title: Speed, rows: variant, values: [time, points_per_second, features.length], where: {classifier: forest}}
