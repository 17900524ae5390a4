description: SAP-7-7-2 in the cloud's principal axes, and a random forest. For views in any pose.
extends: sap
stages:
  align: {use: pca_align}
  features.scale: pca
