"""A newer arena may send what this release cannot read. The match is then declined, and the server goes on."""

import pytest

import regret_arena as ra
from regret_arena._protocol import message_class
from regret_arena._service import Service
from regret_arena._version import version_in_memory

UNKNOWN_VALUE = message_class("Value")()


class Learner(ra.Learner):
    capabilities = ("from the future",)


class Adversary(ra.Adversary):
    def propose(self):
        return ra.Proposal(ra.Box(1, 0, 1), 1)


def start(player, **fields):
    role = player.__name__
    frame = message_class(role + "PlayRequest")(requests=[{"start": {"name": role, **fields}}])
    answer = Service([player], 1, version_in_memory).open().answer(frame.SerializeToString())
    return message_class(role + "PlayResponse").FromString(answer).replies[0]


@pytest.mark.parametrize("player", [Learner, Adversary])
@pytest.mark.parametrize("rule", ["feedback", "access", "sight"])
def test_an_unknown_value_of_a_rule_is_declined(player, rule):
    assert not start(player, rules={rule: 1}).HasField("decline")
    assert "(77) that this release of regret_arena does not know" in start(player, rules={rule: 77}).decline.reason


@pytest.mark.parametrize("fields", [{"domain": {}}, {"geometry": {}}, {"parameters": {"eta": UNKNOWN_VALUE}}])
def test_an_unknown_kind_of_domain_geometry_or_parameter_is_declined(fields):
    assert "does not know" in start(Learner, **fields).decline.reason


def test_capabilities_are_declared():
    described = message_class("LearnerDescribeResponse").FromString(
        Service([Learner], 1, version_in_memory).description
    )
    assert {"from the future", "huber"} <= set(described.learners[0].player.capabilities)
