"""`referee demo`, with rematches. After each game it prints its megabytes, now and at most."""

import os
import sys

from referee.app import demo as demo_module
from referee.cli import main
from referee.messages.inputs import KeyPress
from tests.benchmarks.program import family_megabytes


def play_many(demo, box, speed, play=demo_module._Demo.play):
    for game in range(int(sys.argv[1])):
        if game:
            box.mailbox.put(KeyPress(demo.now_us, "A"))
            box.step(demo.now_us)
            demo.game = demo.table.stage.scenes[-1].live.game
            assert not demo.game.position.winners, "there was no rematch"
        play(demo, box, speed)
        print(*(family_megabytes(os.getpid(), field) for field in ("VmRSS", "VmHWM")), flush=True)


if __name__ == "__main__":
    demo_module._Demo.play = play_many
    sys.exit(main(sys.argv[2:]))
