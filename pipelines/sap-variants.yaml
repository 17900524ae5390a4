description: The three forms of SAP and VFH, each with our forest and the paper's. The SAP paper's other studies extend it.
extends: sap
variants:
  sap: {}
  sap-roll: {align: {use: roll_align}}
  sap-pca:  {align: {use: pca_align}, features.scale: pca}
  vfh:      {normals: {use: normals, before: features}, features: {use: vfh}}
grid:
  classifier:
    forest: {}
    binary_forests: {label: {use: binary_forests}}
evaluation: {metric: mean_recall}
