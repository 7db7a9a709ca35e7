"""How many cards are in each hand, the pile and the discards (PG-8, PG-9, PG-16, PG-17)."""

from collections.abc import Iterable

import msgspec

from companion.games.pig.shot import PigPlay, hand_size, still_in
from companion.seating import clockwise

_KEY = "stock"


class Stock(msgspec.Struct):
    hands: list[int]  # a leaver's is set aside
    pile: int
    discards: int = 0
    shuffled: int = 0  # the last round before which the discards became the pile


def stock_of(play: PigPlay) -> Stock:
    return play.noted(_KEY, Stock, Stock([], 0))


def deal(play: PigPlay) -> None:
    hands = [hand_size(play)] * len(play.table.players)
    play.note(_KEY, Stock(hands, max(0, play.deck_size - sum(hands))))


def add_to_hand(play: PigPlay, seat: int, cards: int) -> None:
    stock = stock_of(play)
    stock.hands[seat] += cards
    play.note(_KEY, stock)


def take_back(play: PigPlay, seat: int) -> None:
    laid = [piece.id for piece in play.table.showing if piece.seat == seat]
    play.remove(laid, returned=True)
    add_to_hand(play, seat, len(laid))


def discard(play: PigPlay, pieces: Iterable[int]) -> None:
    stock, played = stock_of(play), list(pieces)
    play.remove(played)
    stock.discards += len(played)
    play.note(_KEY, stock)


def refill(play: PigPlay, setter: int) -> None:
    """Those who are out discard, and then the rest draw for whatever they have not on the table."""
    stock, playing, showing = stock_of(play), still_in(play), play.table.showing
    for seat in set(play.table.seats) - set(playing):
        stock.discards += stock.hands[seat]
        stock.hands[seat] = 0
    for seat in clockwise(setter - 1, playing):
        wanted = hand_size(play) - stock.hands[seat] - sum(piece.seat == seat for piece in showing)
        if wanted > stock.pile:
            stock.pile, stock.discards = stock.pile + stock.discards, 0
            stock.shuffled = play.table.turn.round
        drawn = max(0, min(wanted, stock.pile))
        stock.hands[seat] += drawn
        stock.pile -= drawn
    play.note(_KEY, stock)
