"""Puts faces before the letter classifier, with second tries where it is in doubt."""

from collections.abc import Sequence

from vision.cards.faces import WIDTH, Face
from vision.cards.finds import Find, capital_near, size_gap
from vision.cards.glyphs import Box
from vision.letters import CARD_TURNS, LetterReader


def read_faces(letters: LetterReader, faces: Sequence[Face]) -> list[Find]:
    """Where the first reading is doubtful, tries the glyph within it, and then a quarter-turn."""
    finds = _classify(letters, faces)

    def on_its_side(find: Find) -> Face | None:
        return find.face.turned(1) if find.sideways > 0.6 else None

    for other_view in (lambda find: None if find.sure else find.face.inner(), on_its_side):
        others = {index: face for index, find in enumerate(finds) if (face := other_view(find))}
        for index, find in zip(others, _classify(letters, list(others.values())), strict=True):
            if find.sure or (
                find.lettered and (other_view is on_its_side or not finds[index].lettered)
            ):
                finds[index] = find
    return finds


def read_where_expected(
    letters: LetterReader, finds: list[Find], deck: Sequence[Face]
) -> list[Find]:
    """Where no letter was picked out, reads the place where the deck's other cards have theirs."""
    faces = {}
    for index, find in enumerate(finds):
        face, glyph = find.face, find.face.glyph
        if find.lettered or not deck or size_gap(face, deck) > 1.2 or (glyph and glyph.is_word):
            continue
        half = round(capital_near(face.centre, deck) / face.width * WIDTH / 2)
        x, y = WIDTH // 2, len(face.small) // 2
        expected = Box(
            max(3, x - half), max(3, y - half), min(WIDTH - 3, x + half), min(2 * y - 3, y + half)
        )
        if not face.is_bare and (not glyph or not 0.75 < glyph.size / expected.size < 1.25):
            faces[index] = face.with_glyph(expected, face.surround or glyph)
    again = dict(zip(faces, _classify(letters, list(faces.values())), strict=True))
    return [_likelier(find, again[i]) if i in again else find for i, find in enumerate(finds)]


def _likelier(first: Find, second: Find) -> Find:
    if second.confidence > 0.9 and second.lettered:
        return second
    return Find(first.face, second.reading) if second.confidence > first.confidence else first


def _classify(letters: LetterReader, faces: Sequence[Face]) -> list[Find]:
    crops = [face.crop(face.glyph) for face in faces if face.glyph]
    readings = iter(letters.read(crops, CARD_TURNS))
    return [Find(face, next(readings) if face.glyph else None) for face in faces]
