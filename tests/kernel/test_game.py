"""The `referee` command itself, with nothing patched, played through the kernel's GPIO device."""

import json
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import gpiod
import pytest

from referee.runtime.source import clock_us
from tests.kernel.board import bouncing, locked_out

REFEREE = Path(sys.executable).with_name("referee")
ANN, BOB = 1, 2
NAMES = {ANN: "Ann", BOB: "Bob"}
BUTTONS, LAMPS, FLIP = {ANN: 4, BOB: 5}, {ANN: 22, BOB: 23}, 21  # the default wiring
PLAY = ("play", "ratscrew", "--players", "Ann,Bob", "--cards", "box", "--seed", "3")


@pytest.fixture(params=["gpiod", "gpiozero"])
def config(request, tmp_path):
    path = tmp_path / "referee.toml"
    path.write_text(
        f'[buttons]\nbackend = "{request.param}"\n[ratscrew]\npatterns = ["double", "sandwich"]\n'
    )
    return path


class Running:
    def __init__(self, folder, *arguments):
        self._said = folder / "said"
        with self._said.open("w") as said:
            self._process = subprocess.Popen([REFEREE, *arguments], stdout=said, cwd=folder)

    def __enter__(self):
        return self

    def __exit__(self, failed, *_):
        self._process.send_signal(signal.SIGKILL if failed else signal.SIGTERM)
        assert self._process.wait() == 0 or failed

    def said(self):
        return whole_lines(self._said)

    def wait_for(self, done, limit_s=30):
        limit_us = clock_us() + limit_s * 1_000_000
        while not (result := done()):
            assert self._process.poll() is None, self.said()
            assert clock_us() < limit_us, self.said()
            time.sleep(0.02)
        return result

    def wait_to_start(self, done):
        self.wait_for(done, limit_s=3_000)  # the guest's clock races while the host fetches files


def whole_lines(path):
    return path.read_text().split("\n")[:-1] if path.exists() else []


class Players:
    """Ann and Bob watch the pile for themselves, and note who really slapped first."""

    def __init__(self, board, box, tape):
        self._board, self._box, self._tape = board, box, tape
        self._rng = random.Random(1)
        self._ranks = []
        self.races = []  # winner, loser, margin

    @property
    def may_slap(self):
        return self._ranks[-1:] in ([rank] for rank in self._ranks[-3:-1])

    def flip(self):
        flips, said = len(self._flips()), len(self._box.said())
        self._press({FLIP: 0})
        self._box.wait_for(lambda: self._flips()[flips:] or self._box.said()[said:])
        if turned := self._flips()[flips:]:
            [flip] = turned  # one press turns one card, however it bounced
            self._ranks.append(json.loads(flip)["card"][:-1])
        else:  # a challenge had failed, so there was no card to turn
            assert "takes the pile" in self._box.said()[said]
            self._ranks.clear()

    def race(self, winner, loser):
        self._box.wait_for(lambda: not self._lit())
        said, gap_us = len(self._box.said()), self._rng.choice((150, 400, 1_000, 3_000))
        made = self._press({BUTTONS[winner]: 0, BUTTONS[loser]: gap_us})
        self.races.append((winner, loser, made[gap_us, BUTTONS[loser]] - made[0, BUTTONS[winner]]))
        self._box.wait_for(lambda: self._lit() == {winner})
        line = self._box.wait_for(lambda: self._box.said()[said:])[0]
        assert line.startswith(f"{NAMES[winner]}: ")
        assert line.endswith(f" ms before {NAMES[loser]}")
        self._ranks.clear()

    def slap_wrongly(self, seat):
        said = len(self._box.said())
        self._press({BUTTONS[seat]: 0})
        [line] = self._box.wait_for(lambda: self._box.said()[said:])
        assert line.startswith(f"{NAMES[seat]}: wrong slap")

    def _press(self, times_us):
        edges = [edge for pin, us in times_us.items() for edge in bouncing(self._rng, pin, us)]
        made = self._board.play(edges)
        time.sleep(0.04)  # a button must rest before it counts again
        return made

    def _lit(self):
        return {seat for seat, pin in LAMPS.items() if self._board.high(pin)}

    def _flips(self):
        return [line for line in whole_lines(self._tape) if '"flip"' in line]


def test_a_whole_game(board, config, tmp_path):
    tape = tmp_path / "game.jsonl"
    with Running(tmp_path, *PLAY, "--config", config, "--tape", tape) as box:
        box.wait_to_start(lambda: whole_lines(tape))
        for lack in "screen: ", "No speech: ":  # these must not be taken for rulings later
            box.wait_to_start(lambda lack=lack: any(line.startswith(lack) for line in box.said()))
        players = Players(board, box, tape)
        players.flip()
        players.slap_wrongly(ANN)
        for _ in range(400):
            time.sleep(0.02)  # for it to finish what it is saying
            if " wins " in box.said()[-1]:
                break
            if not players.may_slap:
                players.flip()
            elif len(players.races) in (1, 3):
                players.race(ANN, BOB)
            else:
                players.race(BOB, ANN)
        assert box.said()[-1] == "Bob wins with every card"
        box.wait_for(lambda: board.high(LAMPS[BOB]))
        assert not board.high(LAMPS[ANN])

    replay = json.loads(subprocess.check_output([REFEREE, "replay", tape, "--json"]))
    assert (replay["counts"], replay["winners"]) == ([0, 52], [BOB])
    kinds = [ruling["ruling"] for ruling in replay["rulings"]]
    assert kinds.count("slap-wrong") == 1
    won = [ruling for ruling in replay["rulings"] if ruling["ruling"] == "slap-won"]
    assert len(won) > 4
    for ruling, (winner, loser, margin_us) in zip(won, players.races, strict=True):
        assert ruling["seat"] == winner
        assert ruling["behind"] == [{"seat": loser, "by_us": pytest.approx(margin_us, abs=20)}]
        assert not ruling.get("doubtful")


def test_scan_prints_one_line_for_each_bouncing_press(board, config, tmp_path):
    with Running(tmp_path, "scan", "--buttons", "--json", "--config", config) as scan:
        scan.wait_to_start(scan.said)
        rng = random.Random(2)
        made = board.play(bouncing(rng, BUTTONS[BOB], 0) + bouncing(rng, BUTTONS[ANN], 300))
        time.sleep(0.5)
    assert [json.loads(line) for line in scan.said()] == [
        {"event": "ready"},
        {"us": pytest.approx(made[0, BUTTONS[BOB]], abs=50), "event": "press", "seat": BOB},
        {"us": pytest.approx(made[300, BUTTONS[ANN]], abs=50), "event": "press", "seat": ANN},
    ]


def refusal(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    return line


def test_a_busy_line_is_one_line_that_names_its_holder(board, config):
    with gpiod.request_lines(str(board.chip), {BUTTONS[BOB]: None}, consumer="doorbell"):
        line = refusal(REFEREE, *PLAY, "--config", config)
    assert line.startswith("referee: GPIO 5: busy, held by 'doorbell'; stop that program")


def test_no_permission_is_one_line_that_names_the_group(board, config):
    line = refusal(*locked_out(board.chip), REFEREE, *PLAY, "--config", config)
    assert line.startswith("referee: /dev/gpiochip0: no permission; join the gpio group")
