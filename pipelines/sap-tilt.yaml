description: Recall on clouds tilted half way between the two tilts trained on (the SAP paper's Figure 8b).
extends: sap-variants
stages:
  trained: {use: tilt, when: train, after: strays}
  tested:  {use: tilt, when: test, after: trained}
grid:
  offset:  # Degrees from the test tilt to either tilt trained on.
    0:  {trained.angle: [0, 0], tested.angle: 0}
    5:  {trained.angle: [0, 10], tested.angle: 5}
    15: {trained.angle: [0, 30], tested.angle: 15}
    25: {trained.angle: [0, 50], tested.angle: 25}
    35: {trained.angle: [0, 70], tested.angle: 35}
report:
  charts:
    - {title: Recall against tilt offset in degrees, x: offset, lines: variant, panels: classifier}
