description: The study of local descriptors, on its paper's ten classes of the RGB-D Object Dataset.
extends: local-descriptors
stages:
  data.classes: [cap, coffee_mug, food_bag, greens, hand_towel, keyboard, kleenex, notebook, pitcher, shampoo]
