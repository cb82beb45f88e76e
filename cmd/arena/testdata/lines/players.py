"""A learner and an adversary that use every further rule over JSON lines, with no SDK."""

import json
import sys

CAPABILITIES = ["delay", "noise", "probes", "predictions", "constraints"]


def say(reply: object) -> None:
    print(json.dumps(reply), flush=True)


def point(x: float) -> object:
    return {"values": [x]}


def learn() -> None:
    """Descend on [-1, 1], along the slope that a probe shows plus that of a broken constraint."""
    for request in map(json.loads, sys.stdin):
        if "describe" in request:
            player = {"name": "prober", "capabilities": CAPABILITIES}
            say({"learners": [{"player": player, "needs_feedback": "FEEDBACK_KIND_BANDIT"}]})
        elif "start" in request:
            x, played = 0.0, []
            say({"accept": {}})
        else:
            for feedback in request["turn"].get("arrivals", []):
                action = played[int(feedback["round"]) - 1]
                x -= 0.25 * (feedback["value"] - feedback["probes"][0]) / (action + 1)
                if feedback["constraint"]["value"] > 0:
                    x -= 0.25 * feedback["constraint"]["gradient"]["values"][0]
            if "prediction" in request["turn"]:
                x -= 0.25 * request["turn"]["prediction"]["values"][0]
            x = max(-0.5, min(x, 1))
            played.append(x)
            say({"action": {"coordinates": point(x), "probes": [point(-1)]}})


def attack() -> None:
    """Play the loss -x under x <= 0.25, with a delay of 1 and a prediction of half the slope."""
    for request in map(json.loads, sys.stdin):
        if "describe" in request:
            say({"adversaries": [{"player": {"name": "fence", "capabilities": CAPABILITIES}}]})
        elif "start" in request:
            box = {"dimension": 1, "lower": [-1], "upper": [1]}
            say({"game": {"domain": {"box": box}, "lipschitz": 1, "constrained": True}})
        else:
            loss = {"terms": [{"linear": {"coefficients": point(-1)}}]}
            constraint = {"terms": [{"linear": {"coefficients": point(1), "constant": -0.25}}]}
            say({"losses": {"runs": [{"loss": loss, "constraint": constraint, "delay": 1, "prediction": point(-0.5)}]}})


{"learner": learn, "adversary": attack}[sys.argv[1]]()
