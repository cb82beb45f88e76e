"""Write learners and adversaries for Regret Arena.

Subclass `Learner` or `Adversary`, pass the class to `serve`, and give the arena
`exec:python FILE`.
"""

from ._adversary import Adversary, Proposal, Run, Setup, Turn
from ._codec import Array, Sparse
from ._domains import (
    Ball,
    Birkhoff,
    Box,
    Domain,
    Hull,
    Isometry,
    L1Ball,
    NuclearBall,
    Paths,
    Product,
    Simplex,
    Unbounded,
)
from ._geometries import AffineMix, Formula, Geometry, Polar, RankOne, Separable
from ._learner import Action, Change, Feedback, Game, Hold, Learner
from ._losses import Absolute, Hinge, Huber, Linear, Logistic, LogWealth, Loss, MaxAffine, Quadratic, SmoothNorm
from ._player import Claim, Decline, File, Parameter
from ._points import Point, mix
from ._results import load_results
from ._serve import serve

__all__ = [
    "Absolute",
    "Action",
    "Adversary",
    "AffineMix",
    "Array",
    "Ball",
    "Birkhoff",
    "Box",
    "Change",
    "Claim",
    "Decline",
    "Domain",
    "Feedback",
    "File",
    "Formula",
    "Game",
    "Geometry",
    "Hinge",
    "Hold",
    "Huber",
    "Hull",
    "Isometry",
    "L1Ball",
    "Learner",
    "Linear",
    "LogWealth",
    "Logistic",
    "Loss",
    "MaxAffine",
    "NuclearBall",
    "Parameter",
    "Paths",
    "Point",
    "Polar",
    "Product",
    "Proposal",
    "Quadratic",
    "RankOne",
    "Run",
    "Separable",
    "Setup",
    "Simplex",
    "SmoothNorm",
    "Sparse",
    "Turn",
    "Unbounded",
    "load_results",
    "mix",
    "serve",
]
