description: fusion-views trained on rendered views of upright meshes, to label what a table-top depth camera sees.
extends: fusion-views
stages:
  views:  {use: render_views, after: data, tilts: [20, 40, 60], distance: 0.8 m, noise: 1.5 mm, pixels: 96}
  varied: {use: augment, after: views, when: train, copies: 1, scale: 1.3, stretch: 1.2}
