"""Every threshold by which the pile is followed, with its reason. Times are microseconds.

A *cell* is a pixel of the tiny picture in which motion is sought: about 3 mm of table.
*Likeness* and *symmetry* are correlations, from -1 to 1.
"""

from typing import Final

# Motion

SMALL_SIDE: Final = 200  # pixels: pips show at this size, and a cell is two of them
NOISE: Final = 14  # grey levels: above a sensor's noise, below any card
REPEATED: Final = 3  # grey levels: a frame this like the last may be a copy of it
REPEAT_US: Final = 80_000  # a video repeats a frame for less than this, to keep its rate
SHADING: Final = 1.15  # a soft shadow changes a cell by less than this between frames
SAME_GAIN: Final = 0.12  # cells whose brightness changed alike, to within this share...
MOST_CELLS: Final = 0.45  # ...show a change of exposure if they are this share of the picture
FEW_CELLS: Final = 6  # fewer are noise; even an ace has more ink
PRINT_CONTRAST: Final = 0.72  # ink is darker than this share of the paper beside it
THROWN: Final = 0.18  # of a card, in new paper: more than a shove uncovers
GLIMPSED: Final = 0.04  # of a card, in new paper: what shows round the hand that carries it
SWEPT: Final = 0.15  # of a card, in moving cells: more than fingers that leave it
INTACT: Final = 0.12  # of a card, in lost paper: any more, and it is the pile that moves
ARM_CELLS: Final = 8  # of the picture's rim: less than half a wrist
ARM_SHADE: Final = 0.25  # an arm changes some colour by more than a shadow does
OTHER_SHADE: Final = 1.6  # a shadow changes a cell's brightness by less than this ratio
OTHER_TINT: Final = 1.13  # and its red against its blue by less than this
RESTS: Final = 3  # pictures at rest that are kept, so that one has no hand where another has

# Paper, ink and hands

PAPER: Final = 0.7  # of the paper's brightness: ink is surely gone
BLURRED_PAPER: Final = 0.5  # a card in flight is smeared into the table behind it
SHADED_PAPER: Final = 0.55  # paper in a hand's shadow is still brighter
TINT: Final = 0.13  # red less blue, over green: even pale skin has more
INK: Final = 0.62  # of the brightest paper nearby
SMOOTH: Final = 0.22  # skin varies by less than this share of white, and print by more
FINGERTIP: Final = 0.05  # of a card: enough to spoil a match
FINGERS: Final = 0.2  # of a card: a hand is on it
WHOLE_HAND: Final = 0.45  # a whole hand is, and not only its fingers
COVERED: Final = 0.13  # of its ink: what a card loses to even a glancing landing
CROSSED: Final = 0.25  # of its ink: more than blurred fingers turn to paper
WIPED: Final = 0.55  # of its ink: more than it can lose to a shake
IDENTICAL: Final = 0.96  # the likeness of a card to itself, if nothing has touched it
UNCHANGED: Final = 0.85  # the likeness of a card to itself, in other light or shaken
SAME_FACE: Final = 0.55  # and while it slides, or fingers move on it
OTHER_FACE: Final = 0.3  # with less, two sights of a place show different cards
SAME_PRINT: Final = 0.7  # of a part of a card to itself: pips of two cards can nearly agree
LEAST_SHARED: Final = 0.12  # of a card: less than this may hold no print to compare
IN_PLACE: Final = 0.62  # less may be a card in flight, one row of pips short of its place
BARE_FACE: Final = 0.8  # the symmetry of a card that surely has nothing on it
SLIDING: Final = 0.15  # of a card's half: this far from its place, it may be still in the air
CLEAR_FACE: Final = 0.6  # the symmetry of a card with nothing on it
CLEARER: Final = 0.02  # a gain in symmetry that is not noise
NO_PAPER: Final = 0.06  # of a card's place: the card is not there
NO_INK: Final = 0.004  # the same, on a pale table: an ace has twice this
PALE: Final = 0.6  # of the picture, in paper: a card in flight will not show against this table
FACE_UP: Final = 0.35  # of a card, in paper: a court has more, and most backs less

# Reading

INDEX_PIXELS: Final = 17  # the smallest index that the finder is reliable at
SEARCH_SIDES: Final = 320, 480, 200  # between them these find cards of any usable size
SURROUND: Final = 0.2  # of a card's length: how far around a change its corners may be
READ_DELAY_US: Final = 125_000  # print may lie unread for this long: a third of the briskest turn
SETTLED: Final = 1  # still print over the moving cells beside it: with less, nothing has landed
SECOND_LOOK_US: Final = 55_000  # two frames, so that a second reading has its own noise
LONE_CORNER_US: Final = 160_000  # fingers usually leave the opposite corner within this
UNREAD_US: Final = 130_000  # a card that has lain plain for this long will read no better
PAPER_MARGIN: Final = 0.15  # of a card's half: how far its paper reaches beyond its indices
PILE_MARGIN: Final = 0.35  # the same, for the cards under it, or a guess at where it lies
OFF_THE_PILE: Final = 0.6  # of a card's half: print this far beyond it may be another card
RETRIES: Final = 3  # looks at a still picture that holds something unexplained
SAME_CORNER: Final = 0.35  # of an index: shake and the finder move it less than this
SHOVED: Final = 1.5  # of an index: a slap moves a card less than this
TURNED: Final = 0.35  # radians: and turns it less than this
POSSIBLE: Final = 0.1  # a chance that cannot be ruled out
PLAIN: Final = 0.9  # the chance of a rank that is seldom anything but an index
PROBED: Final = 0.8  # the chance of a rank at a guessed place, which may be off the index
LEGIBLE: Final = 0.6  # the chance of a rank that is worth offering as a guess
PENALTY_US: Final = 5_000_000  # a penalty card goes under within this of the wrong slap

# The mat

PLACE_MARGIN_MM: Final = 5  # round the penalty place, for a card that is laid carelessly
MAT_MOVED: Final = 0.1  # of the place's half: the markers are found more exactly than this
MAT_SEARCH_US: Final = 3_000_000  # between searches for the markers, which cost as much as a look
DARK_GREY: Final = 24  # the place is painted over with this, so that its cards are not play

# Time

LOOK_BACK_US: Final = 60_000  # a card may land this long before there is any sign of it
TURN_US: Final = 200_000  # nobody plays a card this soon after the last, or wins a pile
UNSEEN_US: Final = 370_000  # a top card that is out of sight for longer may have had two on it
STIR_US: Final = 600_000  # how long the gathering of a won pile may hold rulings back
SLAP_US: Final = 200_000  # a hand that has hidden the pile has struck it within this
HELD_US: Final = 1_300_000  # waiting for a hand to lift off a card is quicker than asking
SLAP_FALL_US: Final = 150_000  # a slap has hidden the pile this soon; a hand with a card is slower
STRIKE_US: Final = 115_000  # a slap crosses the top card in less, so what took longer came first
HAND_US: Final = 50_000  # a blurred court card can look like a hand, but only for a frame
DESCENT_US: Final = 60_000  # a hand hides the pile for this long before it strikes
LATE_CARD_US: Final = 500_000  # after a win, a card may still be on its way
EXPOSURE: Final = 0.25  # of the time between frames: a landing this near one may go either way
LONGEST_MARGIN_US: Final = 20_000  # the most that this comes to, even across a gap
EMPTY_US: Final = 1_500_000  # no hand lies on the pile for this long without moving
