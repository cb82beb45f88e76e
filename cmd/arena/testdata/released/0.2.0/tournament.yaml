learners: [ogd, {player: ader}, {player: lyapunov-ogd}]
adversaries: [spending, "dataset:file=points.csv,loss=hinge", {name: bad start, player: "linear:start=[9,9]"}]
horizons: [5]
delays: [0, 2]
noise: [0, 0.5]
seeds: 2
salt: pepper
measures: ["dynamic:P=1", "interval:N=2", movement]
curve: [2, 4]
claims: ["G*D*sqrt(T*(1 + P/D))*4", {bound: G*D*T/2, mode: expectation}]
