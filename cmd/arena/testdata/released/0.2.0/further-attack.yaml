# Play it with: arena run --learner L --adversary replay:file=THIS_FILE
# Slopes are in units of G, and until is a share of the horizon.
format: 2
lipschitz: 1
strongly_convex: 0.1
constrained: true
horizon: 20
sight: current
phases:
  - rule: {gain: -9, turn: 0, offset: -1}
    constraints:
      - {normal: 1, limit: -1}
