"""How well single pictures are read: `python -m tests.benchmarks.camera_stills [PHOTOS]`.

PHOTOS holds folders of photographs, each with a `labels.csv` of `file,ranks`. The drawn decks are
those of Debian's `gnome-cards-data`, rendered by `rsvg-convert` from `librsvg2-bin`.
"""

import argparse
import csv
import itertools
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from referee.rules.cards import RANKS, Card, Rank, Suit, parse_card
from referee.vision.recognition.model import FOLDER, Model
from referee.vision.recognition.stills import cards_in
from tests.vision.tabletop import face_with, photograph

DECKS = Path("/usr/share/aisleriot/cards")
_ROWS = Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES
_ACE_AND_COURTS = Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING
_NEVER_DRAWN = "ŊÞßЋЪЫЭЩÆØ¶€ðλπ"

# No deck was trained on. All but the first group were looked at while the rest was tuned.
GROUPS = {
    "unseen German and Russian decks": "atlasnye_skat berlin lattmann slavic_costumes",
    "a four-colour deck, tuned on": "neoclassical_4_color",
    "foreign decks, tuned on": "ancient_french rheinland Атласные",
}


def row(measure, figure, target=""):
    print(f"{measure:<52}{figure:<28}{target}", flush=True)


def share(count, of):
    return f"{count} of {of} ({count / max(of, 1):.1%})"


def marked(ranks, seen):
    """How the cards that were seen compare with the true ranks."""
    true, read = Counter(ranks), Counter(one.rank for one in seen)
    sure = Counter(one.rank for one in seen if one.sure)
    return Counter(
        cards=true.total(),
        right=(true & read).total(),
        sure=(true & sure).total(),
        wrong=(sure - true).total(),
        extra=(read - true).total(),
    )


def report(name, score, target):
    row(f"{name}: right", share(score["right"], score["cards"]), target)
    row("  right and sure", share(score["sure"], score["cards"]))
    row("  wrong or extra, while sure", str(score["wrong"]), "0")
    row("  wrong or extra, while unsure", str(score["extra"] - score["wrong"]))


def photographs(model, folder):
    total, mirrored, grey = Counter(), Counter(), Counter()
    for labels in sorted(folder.rglob("labels.csv")):
        score = Counter()
        for count, line in enumerate(csv.DictReader(labels.read_text("utf-8-sig").splitlines())):
            ranks = [parse_card(name).rank for name in line["ranks"].split()]
            picture = cv2.imread(str(labels.parent / line["file"]))
            score += marked(ranks, cards_in(model, picture))
            if count % 4 == 0:
                mirrored += marked(ranks, cards_in(model, cv2.flip(picture, 1)))
                colourless = cv2.merge([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)] * 3)
                grey += marked(ranks, cards_in(model, colourless))
        row(f"  {labels.parent.name}", share(score["right"], score["cards"]))
        total += score
    report("photographs", total, "99.5%")
    row("a quarter of them mirrored: rank right", share(mirrored["right"], mirrored["cards"]))
    row("  wrong or extra, while sure", str(mirrored["wrong"]), "0")
    row("a quarter of them in grey: sure", str(grey["sure"] + grey["wrong"]), "0")


def drawn_faces(path):
    """The 52 faces and the two jokers of a sheet of 13 cards by 5."""
    command = "rsvg-convert", "--width=4680", "--background-color=white", path
    png = subprocess.run(command, capture_output=True, check=True).stdout
    sheet = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    rows = [np.hsplit(strip, 13) for strip in np.array_split(sheet, 5)]
    faces = {
        Card(rank, suit): face
        for suit, strip in zip(_ROWS, rows, strict=False)
        for rank, face in zip(RANKS, strip, strict=True)
    }
    return faces, rows[4][:2]


def drawn_decks(model, folder, seed):
    jokers, seeds = Counter(), itertools.count(seed)
    for group, names in GROUPS.items():
        total, lettered = Counter(), Counter()
        for name in names.split():
            faces, both_jokers = drawn_faces(folder / f"{name}.svgz")
            score = Counter()
            for card, face in faces.items():
                one = marked([card.rank], cards_in(model, photograph([face], next(seeds))))
                score += one
                lettered += one if card.rank in _ACE_AND_COURTS else Counter()
            for face in both_jokers:
                jokers += marked([Rank.JOKER], cards_in(model, photograph([face], next(seeds))))
            row(f"  {name}", share(score["right"], score["cards"]))
            total += score
        report(group, total, "98%")
        row("  aces and courts alone: rank right", share(lettered["right"], lettered["cards"]))
    row("their jokers, untaught: rank right", share(jokers["right"], jokers["cards"]))
    row("  wrong while sure", str(jokers["wrong"]), "0")


def strange_signs(model, seed):
    """Letters that are no rank, and that training never drew."""
    pictures = (photograph([face_with(sign, "JH")], seed + ord(sign)) for sign in _NEVER_DRAWN)
    sure = sum(any(seen.sure for seen in cards_in(model, picture)) for picture in pictures)
    row("signs that training never drew: sure", share(sure, len(_NEVER_DRAWN)), "0")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?")
    parser.add_argument("--decks", type=Path, default=DECKS)
    parser.add_argument("--model", type=Path, default=FOLDER)
    parser.add_argument("--seed", type=int, default=1000, help="of the drawn decks' first table")
    options = parser.parse_args()
    if options.photos and not any(options.photos.rglob("labels.csv")):
        parser.error(f"{options.photos} holds no labels.csv")
    model = Model(options.model)
    row("measure", "figure", "target")
    if options.photos:
        photographs(model, options.photos)
    if options.decks.is_dir() and shutil.which("rsvg-convert"):
        drawn_decks(model, options.decks, options.seed)
    else:
        print("Foreign decks were not measured; run: apt install gnome-cards-data librsvg2-bin")
    strange_signs(model, options.seed)
    size = sum(file.stat().st_size for file in options.model.iterdir())
    row("the model", f"{size / 1e6:.2f} MB", "4 MB")


if __name__ == "__main__":
    main()
