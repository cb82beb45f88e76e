import pytest

import regret_arena as ra

# Each loss is checked against the arena's value and gradient, after a trip there and back.
CHECKER = """
class Mine(ra.Learner):
    needs_feedback, needs_geometry = "full", True
    def act(self):
        self.x = self.game.project(self.game.rng.normal(size=self.game.dimension))
        return self.x
    def observe(self, feedback):
        np.testing.assert_allclose(feedback.loss(self.x), feedback.value, atol=1e-12)
        np.testing.assert_allclose(feedback.loss.gradient(self.x), feedback.gradient, atol=1e-12)
"""

TERMS = [
    "ra.Linear([1, 2, 3], 4)",
    "0.5 * ra.Quadratic([1, 0, 1])",
    "ra.Quadratic([1, 2], rows=[[1, 1, 0], ra.Sparse([2], [3])])",
    "ra.SmoothNorm(1, 3, smoothing=0.1, centre=[1, 1]) * 2 + ra.SmoothNorm(0, 1, smoothing=1)",
    "ra.Absolute([1, 2, 3], -1) + ra.Hinge(ra.Sparse([1], [2]))",
    "ra.Logistic([1, -2, 3], 0.5) + ra.LogWealth([1, 1, 1], 4)",
    "ra.MaxAffine([ra.Linear([1, 0, 0]), ra.Linear([0, 1, 0], 0.1)])",
    "ra.Loss()",
]

SPACES = {
    "ra.Box(2, -1, [1, 2])": 13**0.5,
    "ra.Product([ra.Simplex(3), ra.L1Ball(2), ra.Ball([5], 1)])": 10**0.5,
    "ra.Isometry(ra.Box(2, 0, 1), 2, mirrors=[[1, 1]])": 2**0.5,
    "ra.Hull(np.eye(3))": 2**0.5,
    "ra.NuclearBall(2, 3, radius=2)": 4,
    "ra.Birkhoff(2)": 2,
    "ra.Paths(3, [(0, 1), (1, 2), (0, 2)])": 3**0.5,
    "ra.Polar(ra.Box(2, 0, 1))": 2**0.5,
    "ra.AffineMix(ra.Separable(ra.Box(2, 0, 1), tau=2), [[1, 1], [0, 1]])": 2**0.5,
    "ra.RankOne(ra.Box(2, 0, 1), 2, [1, 1])": 2**0.5,
    "ra.Formula(ra.Box(1, 0, 3), ['exp(x1)'])": 3,
}


def test_python_and_the_arena_agree_on_every_term(player, run):
    adversary = player(f"""
    class Mine(ra.Adversary):
        def propose(self):
            return ra.Proposal(ra.Box(3, -1, 1), lipschitz=100)
        def loss(self, turn):
            return [{", ".join(TERMS)}][turn.round % {len(TERMS)}]
    """)
    assert run(player(CHECKER), adversary, horizon=60)["outcome"] == "completed"


def test_every_space_makes_the_trip_there_and_back(player, arena, tmp_path):
    adversary = player(f"""
    class Mine(ra.Adversary):
        def propose(self):
            return ra.Proposal([{", ".join(SPACES)}][self.setup.horizon - 1], lipschitz=1)
        def loss(self, turn):
            return ra.Run(ra.Loss(), 100)
    """)
    learner = player(f"""
    class Mine(ra.Learner):
        needs_geometry = True
        def act(self):
            assert type(self.game.geometry or self.game.domain) is type([{", ".join(SPACES)}][self.game.horizon - 1])
            return self.game.project(np.ones(self.game.dimension))
    """)
    horizons = list(range(1, len(SPACES) + 1))
    (tmp_path / "t.yaml").write_text(f'learners: "{learner}"\nadversaries: "{adversary}"\nhorizons: {horizons}')
    arena("tournament", tmp_path / "t.yaml", "--out", tmp_path / "out", "--jobs", 1)
    assert list(ra.load_results(tmp_path / "out").diameter) == pytest.approx(list(SPACES.values()))


def test_an_error_met_while_working_ahead_waits_for_its_round(player, run):
    adversary = player("""
    class Mine(ra.Adversary):
        def propose(self):
            return ra.Proposal(ra.Simplex(2), lipschitz=1)
        def loss(self, turn):
            return ra.Linear([1, 0]) if turn.round < 7 else np.array([1, 0])
    """)
    fault = run("ogd", adversary, status=3)["fault"]
    assert (fault["side"], fault["kind"], fault["round"]) == ("adversary", "crash", 7)
    assert "ra.Linear" in fault["message"]


def test_check_finds_a_false_g(player, arena):
    adversary = player("""
    class Mine(ra.Adversary):
        def propose(self):
            return ra.Proposal(ra.Box(2, -1, 1), lipschitz=1)
        def loss(self, turn):
            return ra.Quadratic([0, 0])
    """)
    assert "Declare a G" in arena("check", "--adversary", adversary, status=1).stdout
