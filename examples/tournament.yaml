title: Projection-free learners
learners: [ofw, interleaved, "interleaved:polish=true"]
adversaries: ["rotating:domain=box", "shortest-path:size=4"]
horizons: [100, 300, 1000]
budgets: [T, T^1.25]
round_budgets: [16]
seeds: 5
