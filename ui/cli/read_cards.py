"""`companion read cards`."""

from pathlib import Path

import click

from ui.cli.output import emit, for_each, json_option


@click.command("cards")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@json_option
def command(images: tuple[str, ...], as_json: bool) -> None:
    """Read the face-up cards in each picture, left to right. A wild is "?"."""
    from vision.cards import CardReader
    from vision.letters import LetterReader
    from vision.pictures import load_picture

    reader = CardReader(LetterReader())

    def read(name: str) -> None:
        cards = reader.read(load_picture(Path(name)))
        records = [
            {
                "letter": card.letter,
                "sure": card.sure,
                "guesses": card.guesses,
                "corners": card.corners.round().astype(int).tolist(),
            }
            for card in cards
        ]
        words = [c.letter if c.sure else f"(unsure: {' or '.join(c.guesses)})" for c in cards]
        emit(as_json, {"file": name, "cards": records}, f"{name}: {' '.join(words) or 'no cards'}")

    for_each(images, read)
