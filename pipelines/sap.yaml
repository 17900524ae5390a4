description: SAP-7-7-2 of the cloud as it stands, and a random forest. For objects in their usual pose.
stages:
  data:     {use: dataset}
  strays:   {use: drop_strays}
  align:    skip
  features: {use: sap, cuts_x: 7, cuts_y: 7, degree: 2}
  label:    {use: forest}
