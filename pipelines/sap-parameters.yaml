description: Recall and speed against SAP's cuts and degree, for each aligner (the SAP paper's Figures 6 and 7).
extends: sap-variants
variants:
  vfh: skip
grid:
  cuts:
    3:  {features: {cuts_x: 3, cuts_y: 3}}
    5:  {features: {cuts_x: 5, cuts_y: 5}}
    7:  {features: {cuts_x: 7, cuts_y: 7}}
    10: {features: {cuts_x: 10, cuts_y: 10}}
  features.degree: [2, 3, 4]
report:
  charts:
    - {title: Recall with one forest, x: cuts, lines: features.degree, panels: variant, where: {classifier: forest}}
    - {title: Recall with the paper's binary forests, x: cuts, lines: features.degree, panels: variant, where: {classifier: binary_forests}}
    - {title: Time and throughput, x: cuts, lines: [variant, features.degree], y: [time, points_per_second], where: {classifier: forest}}
