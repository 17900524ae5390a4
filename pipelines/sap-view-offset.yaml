description: How far a descriptor moves as the object pans, within and between classes (the SAP paper's Figure 5). The views need a pan attribute.
extends: sap-variants
grid:
  classifier: skip
report:
  # The paper takes squared differences, whose mean a few cuts with huge terms can swamp.
  view_offset: {attribute: pan, distance: manhattan}
