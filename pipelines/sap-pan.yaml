description: Recall when the training views are far apart in pan (the SAP paper's Figure 8a). The views need a pan attribute, in steps of 10 degrees.
extends: sap-variants
stages:
  views: {use: select, attribute: pan, when: train, after: strays}
grid:
  offset:  # The most degrees from a test view to the nearest pan trained on.
    5:  {views.every: 10}
    10: {views.every: 20}
    15: {views.every: 30}
    20: {views.every: 40}
    30: {views.every: 60}
    45: {views.every: 90}
    90: {views.every: 180}
report:
  charts:
    - {title: Recall against pan offset in degrees, x: offset, lines: variant, panels: classifier}
