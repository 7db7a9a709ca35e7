"""Turns a stream of frames into a report each time the cards on the table change."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from companion.core.readings import WILD, CardLayout, SeenCard
from vision.cards import CardReader, ReadCard, quads
from vision.cards.background import BackgroundModel
from vision.cards.compare import first_shown, has_new_glare, lies_under, similarity
from vision.cards.quads import Quad
from vision.settle import Image, Motion, StillGate, changes

_VIEW_WIDTH = 320
_HISTORY_FRAMES = 90
_FIDGET_MARGIN = 0.06  # hands by their buzzers may keep moving this near the frame's edge
_GLANCE_SECONDS = 0.05  # two like frames are enough for new cards that are plain to see
_SETTLE_SECONDS = 0.12  # for any other change
_DOUBT_SECONDS = 1.0  # how long an unsure card waits for a hand beside it to go
_TRUST_SECONDS = 20.0  # a view this still, with every card showing, is how the table now looks
_UNTOUCHED = 0.95  # the similarity above which a card is not read again
_UNMOVED = 0.04  # in card widths
_HIDDEN = 0.2  # a share of a card
_PITCH_DARK = 30
_MOST_EXAMPLES = 12


@dataclass(frozen=True, eq=False)
class _Track:
    """A card that is being followed, and when it first showed."""

    card: ReadCard
    since: float
    view: Image  # the one in which it was read


@dataclass
class _Changes:
    tracks: list[_Track] = field(default_factory=list)  # the cards now on the table
    lost: list[ReadCard] = field(default_factory=list)  # lifted, or else hidden
    doubtful: list[ReadCard] = field(default_factory=list)  # new, and unsure


class CardWatcher:
    """Turns frames into card layouts. Call `see` from one thread, and the rest from any."""

    def __init__(self, reader: CardReader) -> None:
        self.reader = reader
        self._gate = StillGate(_GLANCE_SECONDS, _FIDGET_MARGIN)
        self._tracks: list[_Track] = []
        self._examples: deque[ReadCard] = deque(maxlen=_MOST_EXAMPLES)
        self._history: deque[tuple[float, Image]] = deque(maxlen=_HISTORY_FRAMES)
        self._shape: tuple[int, ...] = ()
        self._scale = 1.0
        self._clear: tuple[Image, BackgroundModel] | None = (
            None  # the last view with no card hidden
        )
        self._reported: CardLayout | None = None
        self._again_at = math.inf  # when to look at an unchanged view once more
        self._forgotten = False
        self.hidden = False  # whether the last still view had something over a card

    @property
    def cards(self) -> tuple[ReadCard, ...]:
        """The cards of the last clear view, in the order of the last report."""
        return tuple(track.card for track in self._tracks)

    def forget(self) -> None:
        """Has the next still, clear view read afresh and reported, even if nothing has changed."""
        self._forgotten = True

    def see(self, image: Image, at: float) -> CardLayout | None:
        if image.shape != self._shape:
            self._shape, self._scale = image.shape, _VIEW_WIDTH / image.shape[1]
            self._tracks, self._clear, self._reported = [], None, None
            self._examples.clear()
            self._history.clear()
        if self._forgotten:
            self._forgotten, self._reported = False, None
            self._gate.forget()
        motion = self._gate.see(image, at)
        if motion is Motion.MOVING:
            if self._gate.since == at:
                self._history.append((at, self._view(image)))
            return None
        if motion is Motion.UNCHANGED and at < self._again_at:
            return None
        return self._look(image, at - self._gate.since)

    def _view(self, image: Image) -> Image:
        size = (_VIEW_WIDTH, max(1, round(image.shape[0] * self._scale)))
        doubled = cv2.resize(image, (2 * size[0], 2 * size[1]))
        return cv2.resize(doubled, size, interpolation=cv2.INTER_AREA)

    def _places(self, cards: Sequence[ReadCard]) -> list[Quad]:
        return [self._place(card) for card in cards]

    def _place(self, card: ReadCard) -> Quad:
        return np.asarray((card.face.corners + 0.5) * self._scale - 0.5, np.float32)

    def _look(self, image: Image, still: float) -> CardLayout | None:
        hasty = still < _SETTLE_SECONDS
        if hasty:
            self._again_at = self._gate.since + _SETTLE_SECONDS
            if self._clear is None:
                return None
        view = self._view(image)
        if self._tracks and np.percentile(view[::4, ::4], 99.5) < _PITCH_DARK:
            self.hidden, self._again_at = True, math.inf
            return None
        cards = self._read(image, view)
        if self._clear is None:
            self._clear = (view, BackgroundModel(view, self._places(cards)))
            return self._accept([_Track(card, self._gate.since, view) for card in cards], still)
        before, background = self._clear
        found = self._follow(cards, before, view)
        if hasty and (found.lost or found.doubtful):
            return None
        showing = self._places([track.card for track in found.tracks])
        at_risk = self._places(found.lost + (found.doubtful if still < _DOUBT_SECONDS else []))
        self.hidden = bool(at_risk) and background.hides(view, showing, at_risk, still)
        if self.hidden:
            self._again_at = self._gate.since + still + max(_DOUBT_SECONDS, still / 2)
            return None
        background.learn(view, showing, trust=still >= _TRUST_SECONDS)
        self._clear = (view, background)
        return self._accept(found.tracks, still)

    def _read(self, image: Image, view: Image) -> list[ReadCard]:
        """Reads only where the view differs from the last clear one."""
        if self._clear is None or self._reported is None:
            return self.reader.read(image, examples=self._examples)
        before = self._clear[0]
        kept = [
            card
            for card in self.cards
            if card.sure and similarity(before, view, self._place(card)) > _UNTOUCHED
        ]
        changed = cv2.morphologyEx(changes(before, view), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        for card in self.cards:
            if card not in kept:
                cv2.fillConvexPoly(changed, self._place(card).astype(np.int32), (255,))
        left, top, width, height = cv2.boundingRect(changed)
        if not width:
            return kept
        # A card on a table of its own colour changes only where it is printed.
        heights = [card.face.height * self._scale for card in self._examples if card.sure]
        margin = max(heights, default=_VIEW_WIDTH)
        window = quads.grown(quads.box_corners(left, top, left + width, top + height), 0.6 * margin)
        return self.reader.read(image, window / self._scale, kept, self._examples)

    def _follow(self, cards: list[ReadCard], before: Image, view: Image) -> _Changes:
        found, lost, fresh = _Changes(), list[_Track](), list(cards)

        def shift(track: _Track) -> float:
            return min((_distance(card, track.card) for card in cards), default=0)

        # Of cards that overlap, those that have plainly stayed put claim their readings first.
        for track in sorted(self._tracks, key=shift):
            old, place = track.card, self._place(track.card)
            new = min(fresh, key=lambda card: _distance(card, old), default=None)
            if new and _distance(new, old) < 0.55:
                if new is old or self._is_same_card(old, new, track.view, view):
                    fresh.remove(new)
                    found.tracks.append(_updated(track, new, view, cards))
                elif not new.sure or _distance(new, old) < _UNMOVED:
                    found.lost.append(old)  # covered, unless a finger has changed its letter
            elif similarity(track.view, view, place) > 0.7 or has_new_glare(
                track.view, view, place
            ):
                found.tracks.append(track)  # still there, though the light hides it from the reader
            else:
                lost.append(track)
        for card in fresh:
            slid = [
                t for t in lost if t.card.letter == card.letter and _distance(t.card, card) < 1.1
            ]
            if slid and card.sure:
                lost.remove(slid[0])
                found.tracks.append(_Track(card, slid[0].since, view))
            elif card.sure or similarity(before, view, self._place(card)) < 0.8:
                since = first_shown(self._history, before, view, self._place(card))
                found.tracks.append(
                    _Track(card, self._gate.since if since is None else since, view)
                )
                found.doubtful += [] if card.sure else [card]
        found.lost += [track.card for track in lost]
        return found

    def _is_same_card(self, old: ReadCard, new: ReadCard, before: Image, view: Image) -> bool:
        place, distance = self._place(old), _distance(old, new)
        if new.letter != old.letter:
            if (distance < _UNMOVED or not new.sure) and has_new_glare(before, view, place):
                return True
            if new.sure and old.sure:
                return False
            if similarity(before, view, place) > 0.85:
                return True
            if old.letter not in new.guesses and new.letter not in old.guesses:
                return False
        elif _turned_round(old, new):
            return False
        if (
            distance < _UNMOVED
            or _newly_hidden(old, new)
            or similarity(before, view, place) > 0.85
            or has_new_glare(before, view, place)
        ):
            return True
        return not lies_under(before, view, place)

    def _accept(self, tracks: list[_Track], still: float) -> CardLayout | None:
        self._history.clear()
        self._again_at = self._gate.since + _TRUST_SECONDS if still < _TRUST_SECONDS else math.inf
        for track in tracks:
            card = track.card
            if card.letter != WILD and track.since not in (t.since for t in self._tracks):
                self._examples.append(card)
        self._tracks = sorted(tracks, key=lambda track: track.card.face.centre[0])
        layout = CardLayout(tuple(map(self._seen, self._tracks)), self._gate.since)
        if self._reported and _same_layout(self._reported, layout):
            return None
        self._reported = layout
        return layout

    def _seen(self, track: _Track) -> SeenCard:
        card, frame = track.card, self._shape[1]
        x, y = card.face.centre
        width = card.face.width / frame
        return SeenCard(
            card.letter, card.sure, card.guesses, x / frame, y / frame, width, track.since
        )


def _distance(first: ReadCard, second: ReadCard) -> float:
    """The gap in card widths, by outline or by index: a finger or glare seldom shifts both."""
    pairs = product(first.layout.places, second.layout.places)
    gaps = [math.dist(a.centre, b.centre) for a, b in pairs if a.meets(b)]
    outlines = math.dist(first.face.centre, second.face.centre)
    return min(outlines, max(gaps, default=math.inf)) / second.face.width


def _newly_hidden(old: ReadCard, new: ReadCard) -> bool:
    """Whether something has come over the card, which can shift its outline."""
    return new.layout.showing < old.layout.showing - _HIDDEN


def _turned_round(old: ReadCard, new: ReadCard) -> bool:
    """With its middle hidden, a card's lower index makes it seem upside down."""
    known = all(card.verdict.one_way_up and card.is_whole for card in (old, new))
    tops = [card.corners[1] - card.corners[0] for card in (old, new)]
    return known and float(tops[0] @ tops[1]) < 0


def _updated(track: _Track, new: ReadCard, view: Image, cards: Sequence[ReadCard]) -> _Track:
    """The same card, seen again. A sure reading is never replaced by another letter."""
    old = track.card
    moved = _distance(old, new) >= _UNMOVED and not _newly_hidden(old, new)
    if new.sure and (not old.sure or (moved and new.letter == old.letter)):
        return _Track(new, track.since, view)
    if moved and new.letter == old.letter:
        return _Track(replace(new, sure=old.sure), track.since, view)
    # Another card may have been laid partly over it, or lifted. What a hand hides is not kept.
    others = [card.corners for card in cards if card is not new]
    if new.sure and 1 - new.layout.showing - quads.share_under(new.corners, others) < _HIDDEN:
        return replace(track, card=replace(old, layout=new.layout))
    return track


def _same_layout(first: CardLayout, second: CardLayout) -> bool:
    return len(first.cards) == len(second.cards) and all(
        (a.letter, a.sure, a.since) == (b.letter, b.sure, b.since)
        and math.dist((a.x, a.y), (b.x, b.y)) < 0.4 * a.width
        for a, b in zip(first.cards, second.cards, strict=True)
    )
