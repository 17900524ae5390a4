description: Finds the objects on a table, and labels each with a trained model.
stages:
  data:    {use: dataset}
  objects: {use: tabletop}
  model:   {use: model}
