description: Recall when each test view is rolled by a random angle, which is what the aligners are for.
extends: sap-variants
grid:
  views:
    upright: {}
    rolled: {roll: {use: roll, when: test, after: data}}
report:
  tables:
    - {title: Recall on upright and rolled test views, rows: variant, columns: [classifier, views]}
