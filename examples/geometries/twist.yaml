# Each layer is turned by an angle that grows with its height. Not compatible.
map:
  - x1 * cos(x3) - x2 * sin(x3)
  - x1 * sin(x3) + x2 * cos(x3)
  - x3
box: [[-1, 1], [-1, 1], [-0.5, 0.5]]
