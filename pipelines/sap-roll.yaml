description: SAP-7-7-2 after roll compensation, and a random forest. For views at any roll.
extends: sap
stages:
  align: {use: roll_align}
