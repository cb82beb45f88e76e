learners: [ogd, "interleaved:polish=true", bandit-ogd]
adversaries: [rectangle, "dataset:file=points.csv,loss=hinge", {name: bad start, player: "linear:start=[9,9]"}]
horizons: [5]
budgets: [T, none]
seeds: 2
salt: pepper
claims: [{bound: G*D*T/2, mode: expectation}]
