"""The card beside the table: one thing at a time that can wait, and never blocks play."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from companion.view import Hint, Question, Typing, VerdictView, View
from ui.touch import theme, typeset
from ui.touch.play.forms import offers_sheet
from ui.touch.play.offers import offer_buttons
from ui.touch.play.slot import Slot
from ui.touch.play.verdict import BriefVerdict
from ui.touch.widgets import Button, Column, Drawn, Row, Text, fade_in

if TYPE_CHECKING:
    from ui.touch.play.desk import Desk

WIDTH = 240
_PAD = 8
_TALLEST = 196

Subject = VerdictView | Question | Typing | Hint


class Aside(Slot):
    def __init__(self, desk: "Desk", **size: float) -> None:
        super().__init__(size_hint_max_y=_TALLEST, **size)
        self._desk = desk

    def present(self, view: View, doubt: Question | None, now: float) -> bool:
        """`doubt` is the panel's own question. False if there is nothing to say."""
        scene = view.scene
        waiting = view.typing
        candidates: list[Subject | None] = [
            None if scene.busy else waiting,
            doubt,
            scene.questions[0] if scene.questions and not self._fallen(now) else None,
            self._desk.verdicts.brief(now),
            waiting,
            scene.hint,
        ]
        subject = next((candidate for candidate in candidates if candidate), None)
        key = subject, isinstance(subject, Typing) and scene.busy
        if self.hold(key, lambda: self._build(subject, view)) and subject:
            fade_in(self)
        return subject is not None

    def _fallen(self, now: float) -> bool:
        verdict = self._desk.verdicts.brief(now)
        return verdict is not None and not verdict.stands

    def _build(self, subject: Subject | None, view: View) -> Iterator[Widget]:
        match subject:
            case VerdictView():
                yield BriefVerdict(self._desk, subject)
            case Question():
                yield self._question(subject)
            case Typing():
                yield self._typing(subject, view)
            case Hint():
                yield _card(
                    Text(f"{subject.letters} could have been", 16, theme.MUTED, height=22),
                    Text(subject.word, theme.TITLE, theme.GOLD, "display", height=36),
                    Text(subject.meaning, theme.SMALL, valign="top", lines=0),
                    pad=(14, _PAD),
                )

    def _question(self, question: Question) -> Column:
        widths = [
            max(theme.TOUCH, typeset.width_of(offer.label, theme.LEAST, "strong") + 16)
            for offer in question.offers
        ]
        named = any(offer.seat is not None for offer in question.offers)
        inline = sum(widths) + 4 * (len(widths) - 1) <= WIDTH - 2 * _PAD
        if inline and (not named or len(widths) <= 2):
            buttons = offer_buttons(question.offers, self._desk.perform)
            for button, width in zip(buttons, widths, strict=True):
                button.size_hint_x = width
        else:
            answer = partial(offers_sheet, self._desk, question.text, question.offers)
            buttons = [Button("Answer", answer, icon="help", style="primary")]
        return _card(
            Text(question.text, theme.BODY, font="strong", align="center", lines=0),
            Row(*buttons, gap=4, height=theme.TOUCH) if buttons else None,
        )

    def _typing(self, typing: Typing, view: View) -> Column:
        name = view.seats[typing.seat].name
        if view.scene.busy:
            text, button = f"{name} spells the word at the next lull", None
        else:
            text = f"{name} has a word to spell"
            button = Button("Spell it", self._desk.reopen_typing, icon="keyboard", style="primary")
        return _card(Text(text, theme.BODY, font="strong", align="center", lines=0), button)


def question_strip(desk: "Desk", question: Question) -> Row:
    """For when the clock has the side of the screen."""
    buttons = offer_buttons(question.offers, desk.perform, width=80)
    text = Text(question.text, font="strong", align="right", width=260)
    return Row(text, *buttons, Drawn(), height=theme.TOUCH)


def _card(*children: Widget | None, pad: float | tuple[float, float] = _PAD) -> Column:
    return Column(*children, gap=2, pad=pad, fill=theme.PANEL)
