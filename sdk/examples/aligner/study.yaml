description: face_camera beside the built-in aligners, before SAP.
plugins: [build/face_camera.so]
extends: sap-roll
stages:
  data: {use: synthetic, objects: 5, views: 4}  # --data FOLDER takes its place
variants:
  face_camera: {align: {use: face_camera}}
  roll_align: {}
  pca_align: {align: {use: pca_align}}
