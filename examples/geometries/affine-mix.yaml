# A linear mix of a separable map: compatible, though its metric is not diagonal.
map: ["exp(x1) + 0.4 * exp(x2)", "exp(x2) - 0.2 * exp(x1)"]
box: [[-0.7, 0.7], [-0.7, 0.7]]
