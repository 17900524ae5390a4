description: Recall on clouds thinned as if the camera were farther away (the SAP paper's Figure 8c).
extends: sap-variants
stages:
  farther: {use: subsample, when: test, after: strays}
grid:
  farther.distance: [1, 1.5, 2, 3, 4, 6]
report:
  charts:
    - {title: Recall against distance factor, x: farther.distance, lines: variant, panels: classifier}
