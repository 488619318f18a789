"""Ranks and suits in as many hands as can be found or drawn. Each is a mask cut to its ink."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import ImageFont

from referee.errors import RefereeError
from referee.rules.cards import RANKS, Suit
from referee.vision.recognition.pixels import Image

FONT_PACKAGES = (
    "fonts-b612 fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core "
    "fonts-dejavu-extra fonts-go fonts-league-spartan fonts-liberation2 fonts-linuxlibertine "
    "fonts-oldstandard fonts-open-sans fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted "
    "fonts-sil-charis fonts-texgyre fonts-ebgaramond fonts-paratype fonts-play fonts-vollkorn "
    "fonts-yanone-kaffeesatz"
)
_FAMILIES = (
    "B612- Caladea Carlito DejaVuSans DejaVuSerif Go- LeagueSpartan LiberationSans LiberationMono "
    "LiberationSerif LinLibertine_R LinBiolinum_R OldStandard OpenSans Quicksand RobotoSlab "
    "RobotoCondensed Charis texgyreadventor texgyrebonum texgyrecursor texgyreheros "
    "texgyrepagella texgyreschola texgyretermes EBGaramond PTF55 PTZ55 PTN PTM Play- Vollkorn "
    "YanoneKaffeesatz"
)
_WITH_SUITS = ("DejaVuSans.", "DejaVuSerif.", "Go-Regular", "LiberationSans-R", "LinLibertine_R.")
_PIPS = dict(zip(Suit, "♠♥♦♣", strict=True))
_STRANGE_LETTERS = "CCFFGGLLMMNNPPSSUUWWXXYYZZOБГЖИПФЦЧШЮΘΞΣΨΩ$&?@§%#£¥acfghkmnrx"
RUSSIAN_JOKER = "ДЖOK\u0415\u0420"
_LETTERS = "0123456789AJQKBDVRHETДIO\u0415\u0420sne" + _STRANGE_LETTERS
_STARS = "★★★☆✪✪✫✯✶✷✹✡❂"
_ORNAMENTS = "☀☂☎☘☠☯☸☺☻☼☾♔♕♖♘♚♛♜♞♪♫⚓⚔⚙⚛⚜✠✣✤✺✿❀❁❄❖❦◉◎●■▲"

# Card makers letter with one pen on a squarish frame, unlike any font. Each rank's variants are
# strokes, parted by commas, through points "xy" on a 10×10 grid; "~" rounds a stroke's corners.
_PEN = {
    "A": (
        "19 40 50 89, 26 76",
        "19 50 89, 26 76, 09 39, 69 99",
        "19 40 50 89, 27 77, 09 29, 79 99",
    ),
    "2": (
        "~02 00 90 94 06 09, 09 99 97",
        "~02 10 80 93 55 09, 09 99",
        "~13 00 90 94 27 09, 09 99 98",
    ),
    "3": (
        "01 00 90 43, ~43 93 99 09 07",
        "00 80 34, ~34 94 99 19 08",
        "~02 00 90 94 34, ~34 94 99 09 07",
    ),
    "4": ("79 70 06 96", "79 70 06 96, 59 99", "79 70 60 07 97, 49 99"),
    "5": ("80 10 04, ~04 23 93 99 09 07", "91 90 00 04, ~04 33 93 99 19 07"),
    "6": ("~81 70 00 05 09 99 93 23 05", "~70 20 03 09 99 94 24 06", "~92 90 00 04 09 99 94 04 06"),
    "7": ("02 00 90, ~90 44 39", "00 90 39", "02 00 90 49, 29 69", "01 00 90, ~90 55 49"),
    "8": ("~44 14 10 80 84 44, ~44 04 09 99 94 44", "~44 13 10 80 83 44 05 09 99 95 44"),
    "9": ("~18 29 99 94 90 00 06 76 94", "~29 79 96 90 00 05 75 93", "~07 09 99 95 90 00 05 95 93"),
    "10": (
        "00 09, ~34 30 90 99 39 34",
        "01 10 19, ~44 40 90 99 49 44",
        "10 19, 09 29, 01 10, ~44 40 90 99 49 44",
    ),
    "J": ("~70 76 79 09 06, 40 90", "~80 86 89 09 06", "~60 67 69 09 07, 20 90"),
    "Q": (
        "~04 00 80 88 08 04, 45 99",
        "~14 10 80 89 19 14, ~06 45 68 99",
        "~04 00 80 87 07 04, ~35 56 59 99",
        "~04 00 80 89 09 04, 56 99",
    ),
    "K": (
        "10 19, 80 16, 34 89, 00 30, 09 39, 60 90, 69 99",
        "00 09, 80 06, 34 99",
        "10 19, 80 15 89, 00 20, 09 29",
    ),
    "1": ("22 50 59", "21 50 59, 29 89", "13 60 69", "30 50 59, 29 89", "50 59, 30 70, 39 79"),
    "B": (
        "00 09, ~00 80 84 04, ~04 94 99 09",
        "20 29, ~00 80 84 24, ~24 94 99 09",
        "10 19, ~00 50 90 94 44 14, ~14 44 94 99 59 09",
    ),
    "D": ("00 09, ~00 90 99 09", "20 29, ~00 40 90 99 49 09", "10 19, ~00 80 94 89 09"),
    "V": ("00 49 59 90", "10 59 80, 00 30, 60 90", "10 49 80, 00 20, 70 90"),
    "R": (
        "00 09, ~00 90 95 05, 45 99",
        "20 29, ~00 90 94 24, 54 89 99, 09 49",
        "10 19, ~00 80 84 14, ~34 84 88 99, 09 39",
    ),
    "H": ("00 09, 90 99, 04 94", "10 19, 80 89, 14 84, 00 30, 60 90, 09 39, 69 99"),
    "E": ("90 00 09 99, 04 74", "92 90 00, 20 29, 09 99 97, 24 64, 63 65"),
    "T": ("00 90, 50 59", "02 00 90 92, 50 59, 39 79", "03 00 90 93, 40 49, 29 69"),
    "Д": (
        "09 07 97 99, 80 87, 30 80, ~30 35 17",
        "09 07 97 99, 17 50 87",
        "09 08 98 99, 70 78, 20 90, ~30 36 18",
        "09 08 98 99, 18 40 50 88",
    ),
}


def _trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def _rounded(points: Image, tightness: float) -> Image:
    for _ in range(3):
        first, second = points[:-1], points[1:]
        cuts = [first + (second - first) * tightness, second - (second - first) * tightness]
        points = np.vstack([points[:1], np.stack(cuts, 1).reshape(-1, 2), points[-1:]])
    return points


def _penned(rng: Random, strokes: str) -> Image:
    mask = np.zeros((110, 100), np.uint8)
    width, pen, tightness = rng.uniform(5, 7.5), rng.randint(5, 12), rng.uniform(0.17, 0.3)
    wobble: dict[str, tuple[float, float]] = {}
    for stroke in strokes.split(", "):
        points = np.array(
            [
                wobble.setdefault(xy, (rng.gauss(int(xy[0]), 0.15), rng.gauss(int(xy[1]), 0.15)))
                for xy in stroke.lstrip("~").split()
            ]
        )
        if stroke.startswith("~"):
            points = _rounded(points, tightness)
        line = ((points * (width, 9) + 14) * 16).astype(np.int32)
        cv2.polylines(mask, [line], False, 255, pen, cv2.LINE_AA, 4)
    return _trimmed(mask)


def _drawn_suit(rng: Random, suit: Suit) -> Image:
    """The right half of a suit, on a frame from -1 to 1, and its mirror image."""
    mask = np.zeros((120, 120), np.uint8)
    between = rng.uniform

    def fill(*outline: tuple[float, float], smooth: bool = True) -> None:
        points = _rounded(np.array(outline), 0.25) if smooth else np.array(outline)
        cv2.fillPoly(
            mask, [(np.vstack([points, (0, points[-1, 1])]) * 50 + 59).astype(np.int32)], 255
        )

    waist = between(0.2, 0.55)
    if suit is Suit.DIAMONDS:
        bow = between(0.33, 0.53)
        fill((0, -1), (bow, -bow), (1, 0), (1, 0), (1, 0), (bow, bow), (0, 1))
    elif suit is Suit.HEARTS:
        fill(
            (0, between(-0.7, -0.3)),
            (0.15, -1),
            (1, -1),
            (1, between(-0.3, 0.1)),
            (waist, 0.5),
            (0, 1),
        )
    elif suit is Suit.SPADES:
        foot = between(0.55, 0.8)
        fill((0, -1), (waist, -0.55), (1, between(-0.1, 0.2)), (1, foot), (0.2, foot), (0, 0.25))
    else:
        leaf = between(0.36, 0.48)
        for x, y in ((0, leaf - 1), (1 - leaf, between(0.1, 0.3))):
            cv2.circle(mask, (round(x * 50 + 59), round(y * 50 + 59)), round(leaf * 50), 255, -1)
            cv2.line(
                mask, (round(x * 50 + 59), round(y * 50 + 59)), (59, 64), 255, rng.randint(6, 20)
            )
    if suit in (Suit.SPADES, Suit.CLUBS):
        fill((0, 0), (between(0.04, 0.1), 0.1), (0.1, 0.75), (between(0.15, 0.5), 1))
    mask[:, :60] = mask[:, :59:-1]
    return _trimmed(mask)


def _typeset(font: ImageFont.FreeTypeFont, text: str) -> Image:
    mask = font.getmask(text, "L")
    return _trimmed(np.array(mask, np.uint8).reshape(mask.size[::-1]))


def _letters(font: ImageFont.FreeTypeFont, wanted: str) -> dict[str, Image]:
    """Those of the wanted letters that the font has."""
    missing = bytes(font.getmask("\uffff", "L"))
    return {c: _typeset(font, c) for c in wanted if bytes(font.getmask(c, "L")) != missing}


def _in_a_row(masks: list[Image], gap: int) -> Image:
    """The masks side by side, standing on one line."""
    height = max(len(mask) for mask in masks)
    return _trimmed(np.hstack([np.pad(m, ((height - len(m), 0), (0, gap))) for m in masks]))


def _short_tailed(rng: Random, font: dict[str, Image]) -> Image:
    """A Q as cards have it, with a tail that leaves room for the suit."""
    bowl, letter = font["O"], font["Q"]
    height, width = bowl.shape
    if rng.random() < 0.5 and len(letter) > height + 4:
        tail = cv2.resize(letter[height:], None, fx=1, fy=rng.uniform(0.4, 1))
        return _trimmed(np.vstack([letter[:height], tail])[:, : width + rng.randint(0, 8)])
    mask = np.pad(bowl, ((0, 24), (0, 24)))
    start = round(width * rng.uniform(0.35, 0.65)), round(height * rng.uniform(0.62, 0.95))
    end = round(width * rng.uniform(0.8, 1.1)), round(height * rng.uniform(1, 1.15))
    cv2.line(mask, start, end, 255, rng.randint(5, 11), cv2.LINE_AA)
    return _trimmed(mask)


def _restyled(rng: Random, mask: Image) -> Image:
    """The glyph made bolder, and perhaps with its waist moved or its stems leaning."""
    bolder = np.ones((rng.choice((1, 1, 2, 3)), rng.choice((1, 1, 2, 4, 6, 8))), np.uint8)
    mask = cv2.dilate(np.pad(mask, 12), bolder)
    if rng.random() < 0.4:
        y, x = np.indices(mask.shape, np.float32)
        height, width = mask.shape
        lean = rng.gauss(0, 0.04) * (y - height / 2)
        across = x + lean + rng.gauss(0, 0.035) * width * np.sin(x / width * np.pi * 2)
        down = y + rng.gauss(0, 0.05) * height * np.sin(y / height * np.pi)
        mask = cv2.remap(mask, across, down, cv2.INTER_LINEAR)
    return _trimmed(mask)


class Glyphs:
    """The type case: every sign and suit, and the things that are neither."""

    def __init__(self, font_folder: Path) -> None:
        files = sorted(
            path
            for path in font_folder.rglob("*.[ot]tf")
            if not any(
                word in path.name for word in ("Ital", "ital", "Obli", "Thin", "I.", "ExtraL")
            )
        )
        self._families = []
        for family in _FAMILIES.split():
            fonts = [ImageFont.truetype(path, 96) for path in files if path.name.startswith(family)]
            if not fonts:
                raise RefereeError(
                    f"{font_folder}: no font named {family}*; run: apt install {FONT_PACKAGES}"
                )
            self._families.append([_letters(font, _LETTERS) for font in fonts])
        symbols = next(path for path in files if path.name.startswith("DejaVuSans."))
        self._ornaments = _letters(ImageFont.truetype(symbols, 96), _STARS + _ORNAMENTS)
        atlas = np.asarray(cv2.imread(str(Path(__file__).with_name("glyphs.png")), 0))
        tiles = [_trimmed(tile) for tile in np.hsplit(atlas, len(RANKS) + len(Suit))]
        self._printed = dict(zip(map(str, RANKS), tiles, strict=False))
        self._suits = {suit: [tile] for suit, tile in zip(Suit, tiles[len(RANKS) :], strict=True)}
        for path in files:
            if path.name.startswith(_WITH_SUITS):
                for suit, sign in _PIPS.items():
                    self._suits[suit].append(_typeset(ImageFont.truetype(path, 128), sign))

    def font(self, rng: Random, having: str = "") -> dict[str, Image]:
        while True:
            font = rng.choice(rng.choice(self._families))
            if all(letter in font for letter in having):
                return font

    def sign(self, rng: Random, sign: str) -> Image:
        kind = rng.random()
        if kind < 0.04 and sign in self._printed:
            mask = self._printed[sign]
        elif kind < 0.3 and sign in _PEN:
            mask = _penned(rng, rng.choice(_PEN[sign]))
        elif sign == "Q" and kind < 0.7:
            mask = _short_tailed(rng, self.font(rng))
        elif sign == "10":
            font = self.font(rng)
            height = font["0"].shape[0]
            one = (
                font["1"] if rng.random() < 0.6 else np.full((9, rng.randint(7, 16)), 255, np.uint8)
            )
            one = cv2.resize(one, (round(one.shape[1] * rng.uniform(0.7, 1.1)), height))
            mask = _in_a_row([one, font["0"]], rng.randint(4, 14))
        elif sign == "Kn" or (sign == "E" and kind > 0.85):  # Danish decks may spell out Es
            font = self.font(rng)
            second = font["s" if sign == "E" else rng.choice("nnnN")]
            second = cv2.resize(second, None, fx=rng.uniform(0.6, 1), fy=rng.uniform(0.7, 1))
            stop = [np.full((11, 11), 255, np.uint8)] * (rng.random() < 0.3)
            mask = _in_a_row([font[sign[0]], second, *stop], rng.randint(2, 9))
        else:
            mask = self.font(rng, sign)[sign]
        return _restyled(rng, mask)

    def strange(self, rng: Random) -> Image:
        """Something in a rank's place that is no rank."""
        kind = rng.random()
        if kind < 0.65:
            letter = rng.choice(_STRANGE_LETTERS)
            return _restyled(rng, self.font(rng, letter)[letter])
        if kind < 0.75:
            font = self.font(rng)
            pair = rng.choice(("11", "12", "13", "14", "15", "Ca", "Re", "Jr", "Jk", "Dr", "20"))
            return _in_a_row([font[letter] for letter in pair], rng.randint(4, 12))
        return self.emblem(rng)

    def star(self, rng: Random) -> Image:
        return self._ornaments[rng.choice(_STARS)]

    def emblem(self, rng: Random) -> Image:
        """What a joker has in its corner: a star, an ornament, a monogram or a flourish."""
        kind = rng.random()
        if kind < 0.2:
            return self.star(rng)
        if kind < 0.4:
            return self._ornaments[rng.choice(_ORNAMENTS)]
        if kind < 0.55:
            points = [[f"{rng.randrange(100):02}" for _ in range(5)] for _ in range(3)]
            return _penned(rng, ", ".join("~" + " ".join(stroke) for stroke in points))
        mask, font = np.zeros((110, 110), np.uint8), self.font(rng)
        ringed = kind < 0.7
        if ringed:
            cv2.circle(mask, (55, 55), 49, 255, rng.randint(3, 9), cv2.LINE_AA)
        for letter in rng.sample("SSSUUJJCPRBAGM", 1 if ringed else 2):
            wide, tall = (48, 62) if ringed else (rng.randint(45, 90), rng.randint(60, 108))
            left, top = (110 - wide) // 2, (110 - tall) // 2
            patch = mask[top : top + tall, left : left + wide]
            np.maximum(patch, cv2.resize(font[letter], (wide, tall)), out=patch)
        return _trimmed(mask)

    def suit(self, rng: Random, suit: Suit) -> Image:
        return rng.choice(self._suits[suit]) if rng.random() < 0.4 else _drawn_suit(rng, suit)
