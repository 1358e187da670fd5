# SPDX-License-Identifier: GPL-3.0-or-later
"""Turns during which things go wrong by seeded chance. docs/faults.md says how to run more."""

import random
from contextlib import closing

import pytest

from harness.faults.round import ANSWER, FAULTS, MOMENTS, Round
from harness.faults.stage import Stage
from harness.faults.users import CliUser, WindowUser, blocked_servers

SERIES_LENGTH = 25
USUAL_ROUNDS = {"test_the_cli": 13, "test_the_window": 5}
ERAS = ("handshake", "modern", "sse")


def pytest_generate_tests(metafunc):
    """Each series has a home and a seed of its own, and so can be repeated alone."""
    rounds = metafunc.config.getoption("fault_rounds") or USUAL_ROUNDS[metafunc.function.__name__]
    first = metafunc.config.getoption("fault_seed")
    lengths = [min(SERIES_LENGTH, left) for left in range(rounds, 0, -SERIES_LENGTH)]
    series = list(enumerate(lengths, first))
    metafunc.parametrize(("seed", "rounds"), series, ids=[f"seed{seed}" for seed, _ in series])


@pytest.fixture
def stage(cli, seed):
    with closing(Stage(cli, ERAS[seed % len(ERAS)])) as stage:
        yield stage


def make_plans(seed, rounds):
    """Faults are dealt like cards, so that even a short series has them all."""
    chance = random.Random(seed)
    least = min(3, -(-len(FAULTS) // rounds))
    deck = []
    for _ in range(rounds):
        plan = {}
        for _ in range(chance.randint(least, 3)):
            deck = deck or chance.sample(FAULTS, len(FAULTS))
            plan.setdefault(chance.choice(MOMENTS), []).append(deck.pop())
        yield plan


def play_series(stage, user, cli, seed, rounds):
    for number, plan in enumerate(make_plans(seed, rounds), 1):
        print(f"Round {number}: {plan}")
        chance = random.Random(f"{seed} {number}")
        chat = chance.choice([None, *list(stage.sent.values())[-2:]])
        Round(stage, user, chance, f"Round {number}", plan).play(chat)
    user.leave()
    stage.check_processes(is_running=False)

    # Whatever has happened, the chat goes on once all is well again.
    for server_id in blocked_servers(stage.home) - {"locked"}:
        cli.run("unblock", server_id)
    chat = next(reversed(stage.sent.values()), None)
    calm = Round(stage, CliUser(cli, stage.options), None, "At last", {})
    calm.play(chat)
    assert ANSWER in calm.user.program.wait().stdout
    assert (calm.count_calls("disk"), calm.count_calls("far")) == (1, 1)
    for chat in set(stage.sent.values()):
        shown = cli.run("export", chat).stdout
        assert [text for text, c in stage.sent.items() if c == chat and text not in shown] == []


def test_the_cli(stage, cli, seed, rounds):
    play_series(stage, CliUser(cli, stage.options), cli, seed, rounds)


@pytest.mark.sanitized
def test_the_window(app, stage, cli, seed, rounds):
    play_series(stage, WindowUser(app, stage.home, stage.options), cli, seed, rounds)
