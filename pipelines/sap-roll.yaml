description: SAP-7-7-2 after roll compensation, and a random forest. For views at any roll.
stages:
  data:     {use: dataset}
  strays:   {use: drop_strays}
  align:    {use: roll_align}
  features: {use: sap, cuts_x: 7, cuts_y: 7, degree: 2}
  label:    {use: forest}
