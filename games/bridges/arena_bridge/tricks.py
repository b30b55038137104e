"""New deals of OpenSpiel's trick-taking games, in which a card is its own action."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from typing import Any

Hands = list[list[int]]
# Each a seat and its action.
Moves = list[tuple[int, int]]


def oh_hell(state: Any, seat: int, rng: random.Random) -> Any:
    game, moves = state.get_game(), _moves(state)
    seats, parameters = game.num_players(), game.get_parameters()
    (_, size), dealer = moves[:2]
    dealt = 2 + seats * size
    own, trump = _actions(moves[2 + seat : dealt : seats]), moves[dealt][1]
    plays, suits = moves[dealt + 1 + seats :], parameters["num_suits"]
    hands = _shown(plays, seats, seat, own)
    deck = set(range(suits * parameters["num_cards_per_suit"])) - {trump}
    _fill(hands, [size] * seats, deck, _may_hold(plays, seats, lambda card: card % suits), rng)
    return _replay(game, [size, dealer[1], *_in_turns(hands), *_actions(moves[dealt:])])


def hearts(state: Any, seat: int, rng: random.Random) -> Any:
    moves = _moves(state)
    # The first action also is how many seats further on the passed cards go.
    step, own = moves[0][1], _actions(moves[1 + seat : 53 : 4])
    passes, plays = (moves[53:65], moves[65:]) if step else ([], moves[53:])
    passed = [[card for passer, card in passes if passer == other] for other in range(4)]
    if step and len(passes) < 12:
        hands = _shown([], 4, seat, own)
        _fill(hands, [13] * 4, set(range(52)), lambda *_: True, rng)
        for other in {0, 1, 2, 3} - {seat}:
            passed[other] = rng.sample(hands[other], len(passed[other]))
    else:
        giver, taker, two_of_clubs = (seat - step) % 4, (seat + step) % 4, 0
        held = [card for card in own + passed[giver] if card not in passed[seat]]
        leader = plays[0][0] if plays else state.current_player()
        known = [*plays, (leader, two_of_clubs), *((taker, card) for card in passed[seat])]
        hands = _shown(known, 4, seat, held)
        _fill(hands, [13] * 4, set(range(52)), _may_hold(plays, 4, lambda card: card % 4), rng)
        for other in {0, 1, 2, 3} - {seat, giver}:
            passed[other] = rng.sample(hands[(other + step) % 4], len(passed[other]))
        for other, hand in enumerate(hands):
            hand[:] = sorted({*hand, *passed[other]} - {*passed[(other - step) % 4]})
    passing = [card for cards in passed for card in cards]
    return _replay(state.get_game(), [step, *_in_turns(hands), *passing, *_actions(plays)])


def euchre(state: Any, seat: int, rng: random.Random) -> Any:
    cards, clubs, alone = 24, 25, 29
    moves = _moves(state)
    dealer, upcard, rest = moves[0][1], moves[21][1], moves[22:]
    own = _actions(moves[1 + (seat - dealer) % 4 : 21 : 4])
    bid = next((place for place, move in enumerate(rest) if clubs <= move[1] < alone), None)
    trump = -1 if bid is None else rest[bid][1] - clubs
    # After a bid in the first round the dealer takes the upcard, and discards face down.
    discard = bid + 1 if bid is not None and bid < 4 and bid + 1 < len(rest) else None
    plays = [move for place, move in enumerate(rest) if move[1] < cards and place != discard]

    def suit_of(card: int) -> int:
        is_left_bower = card // 4 == 2 and card % 4 == 3 - trump
        return trump if is_left_bower else card % 4

    may_hold = _may_hold(plays, 4 - _actions(rest).count(alone), suit_of)
    hands, sizes, deck = _shown(plays, 4, seat, own), [5] * 4, set(range(cards)) - {upcard}
    if discard is None or seat == dealer:
        hands[dealer] = [card for card in hands[dealer] if card != upcard]
        _fill(hands, sizes, deck, may_hold, rng)
    else:
        # As if the discard were any of the dealer's unseen cards.
        has_played = upcard in hands[dealer]
        unseen = 6 - len(hands[dealer])
        is_kept = has_played or may_hold(dealer, upcard) and rng.randrange(unseen) > 0
        hands[dealer] += [upcard] if is_kept and not has_played else []
        left = _fill(hands, sizes, deck, may_hold, rng)
        thrown = rng.choice(left) if is_kept else upcard
        hands[dealer] = sorted({*hands[dealer], thrown} - {upcard})
        rest[discard] = (dealer, thrown)
    deal = _in_turns(hands[dealer:] + hands[:dealer])
    return _replay(state.get_game(), [dealer, *deal, upcard, *_actions(rest)])


def _moves(state: Any) -> Moves:
    return [(move.player, move.action) for move in state.full_history()]


def _actions(moves: Moves) -> list[int]:
    return [action for _, action in moves]


def _shown(known: Moves, seats: int, seat: int, own: list[int]) -> Hands:
    """The cards that `seat` knows each hand to have had."""
    hands = [sorted({card for holder, card in known if holder == other}) for other in range(seats)]
    hands[seat] = sorted(own)
    return hands


def _may_hold(plays: Moves, size: int, suit_of: Callable[[int], int]) -> Callable[[int, int], bool]:
    """Whether a seat can still have a card, as it has always followed that suit."""
    voids = set()
    for place, (seat, card) in enumerate(plays):
        led = suit_of(plays[place - place % size][1])
        if suit_of(card) != led:
            voids.add((seat, led))
    return lambda seat, card: (seat, suit_of(card)) not in voids


def _fill(
    hands: Hands,
    sizes: list[int],
    deck: set[int],
    may_hold: Callable[[int, int], bool],
    rng: random.Random,
) -> list[int]:
    """Fills the hands with the deck's other cards, and returns those that are left."""
    free = sorted(deck.difference(*hands))
    rng.shuffle(free)
    holders: dict[int, int] = {}

    def give(seat: int, asked: set[int]) -> bool:
        """A free card, or else that of a seat that can get another."""
        for card in free:
            if may_hold(seat, card):
                free.remove(card)
                holders[card] = seat
                return True
        for card, holder in holders.items():
            if holder not in asked and may_hold(seat, card) and give(holder, asked | {holder}):
                holders[card] = seat
                return True
        return False

    places = [seat for seat, hand in enumerate(hands) for _ in range(sizes[seat] - len(hand))]
    rng.shuffle(places)
    for seat in places:
        if not give(seat, {seat}):
            # Only a dealer's discard at euchre can be wrongly guessed so. Any card will do then.
            holders[free.pop()] = seat
    for card, seat in holders.items():
        hands[seat].append(card)
    return free


def _in_turns(hands: Hands) -> list[int]:
    return [card for cards in zip(*hands) for card in cards]


def _replay(game: Any, actions: Iterable[int]) -> Any:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state
