# x + h(a·x) a, for a = (1, 2) and h = tanh/10: compatible, though its metric is not diagonal.
map: ["x1 + tanh(x1 + 2*x2) / 10", "x2 + 2 * tanh(x1 + 2*x2) / 10"]
box: [[-1, 1], [-1, 1]]
