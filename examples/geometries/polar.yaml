# The map that the rectangle attack was made for. Not compatible.
map: ["exp(x1) * cos(x2)", "exp(x1) * sin(x2)"]
box: [[0, ln(3)], [pi/6, pi/3]]
