description: Labels a table scene after the SAP paper's segmentation, which leaves objects within 5 cm of each other as one.
extends: scene
stages:
  objects: {voxel: 7.5 mm, plane_distance: 20 mm, gap: 50 mm, min_voxels: 50, split: false}
