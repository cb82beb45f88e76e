# A cycle like those that arena hunt finds for Adam with a short memory.
format: 1
lipschitz: 1
horizon: 3000
phases:
  - cycle: [-0.1, -0.2, 1]
