# A shear along a parabola. Not compatible.
map: ["x1", "x2 + x1^2 / 2"]
box: [[-1, 1], [-1, 1]]
