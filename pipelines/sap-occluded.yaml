description: Recall when one side of each test object is hidden.
extends: sap-variants
stages:
  hidden: {use: occlude, when: test, after: strays}
grid:
  hidden.fraction: [0, 0.1, 0.2, 0.3, 0.5]
report:
  charts:
    - {title: Recall against the share hidden, x: hidden.fraction, lines: variant, panels: classifier}
