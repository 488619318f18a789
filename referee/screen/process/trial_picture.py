"""A program that tries to draw as the box does, and fails if it cannot.

The kernel gives a screen to one program at a time. If it is in use, or absent, the same libraries
draw into memory instead.
"""

import os
import sys
from contextlib import closing

from referee.config import ScreenSection
from referee.errors import RefereeError
from referee.screen.process.display import Display
from referee.screen.process.renderer import choose_renderer, draws


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "kmsdrm,offscreen"
    os.environ["SDL_INPUT_LINUX_KEEP_KBD"] = "1"  # or a crash could leave the console deaf
    choose_renderer()
    try:
        with closing(Display.open(ScreenSection())) as display:
            if not draws():
                sys.exit("nothing can be drawn with OpenGL ES")
            print("on the screen" if display.is_whole_screen else "in memory")
    except RefereeError as error:
        sys.exit(str(error).removeprefix("screen: ").partition("; ")[0])


if __name__ == "__main__":
    main()
