"""Reads a whole utterance as a chain of pieces. Every symbol must belong to one.

The reading with the fewest and best-placed pieces wins. If two tie and disagree, none does.
"""

import heapq
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from biddable.actions.catalogue import Catalogue
from biddable.brain.phrases.amounts import Lattice
from biddable.brain.phrases.clauses import Order, choose, is_posture, merged, orders_for
from biddable.brain.phrases.pieces import TURNS, VERBS, Clause, Piece
from biddable.brain.phrases.restatements import LOOSE_LINKS, meant_by
from biddable.brain.phrases.text import Gap, Text

LINKS = (
    "then",
    "and",
    "again",
    "first",
    "before",
    "after",
    "but_first",
    "correction",
    "not",
    "instead",
    "was_first",
)
# These come after their clause, and change the link before it.
_LOOKING_BACK = {"instead": "correction", "was_first": "but_first"}
PIECE_COST = 10
OUT_OF_ORDER_COST = 4
RUN_ON_COST = 3
INNER_PAUSE_COST = 5
# Partial readings kept at each position.
BEAM = 24


class Reading(NamedTuple):
    orders: tuple[Order, ...] = ()
    intent: str = ""


class _Partial(NamedTuple):
    # Each clause so far, with the link before it: one of LINKS, "pause" or "run_on".
    clauses: tuple[tuple[str, Clause], ...] = ()
    # The link to a clause that must still come, or "opening" if only an opening promised one.
    link: str = ""
    # Praise or a greeting, which is acted on only when no order comes with it.
    remark: str = ""
    # The last piece was a remark, so "nice dance" is not "nice" and "dance".
    after_remark: bool = False
    intent: str = ""
    # A pause came since the last piece that mattered.
    paused: bool = False
    # It has an "again", so an order that comes twice is meant twice.
    again: bool = False
    # The last clause reached over a pause for a part, so only a pause or a link may end it.
    # Otherwise 走，向右转 would give its "right" to the 走.
    stretched: bool = False


def read(
    text: Text, lattice: Lattice, before_verb: Collection[str], catalogue: Catalogue
) -> Reading | None:
    """`before_verb` names the fields of a clause that this language puts before the verb."""
    reached: list[dict[_Partial, int]] = [{} for _ in text.gaps]
    reached[0][_Partial()] = 0
    for start, partials in enumerate(reached[:-1]):
        paused = text.gaps[start] >= Gap.PAUSE
        for partial in heapq.nsmallest(BEAM, partials, key=partials.__getitem__):
            before = partial._replace(after_remark=False, paused=True) if paused else partial
            for end, piece in lattice[start]:
                pauses = sum(gap >= Gap.PAUSE for gap in text.gaps[start + 1 : end])
                spent = partials[partial] + PIECE_COST + pauses * INNER_PAUSE_COST - piece.own
                for longer, extra in _extend(before, piece, before_verb):
                    if spent + extra < reached[end].get(longer, spent + extra + 1):
                        reached[end][longer] = spent + extra
    readings: dict[int, set[Reading]] = {}
    for partial, cost in reached[-1].items():
        if reading := _finish(partial, catalogue):
            readings.setdefault(cost, set()).add(reading)
    best = readings[min(readings)] if readings else set()
    return best.pop() if len(best) == 1 else None


def _extend(
    partial: _Partial, piece: Piece, before_verb: Collection[str]
) -> Iterator[tuple[_Partial, int]]:
    kind, paused = piece.kind, partial.paused
    if kind == "asides":
        yield partial, 0
        return
    if kind == "again":
        yield partial._replace(again=bool(partial.clauses)), 0
        return
    partial = partial._replace(paused=False)
    if kind == "closings":
        if not partial.link and (partial.clauses or partial.remark or partial.intent):
            yield partial, 0
    elif partial.intent:
        return
    elif kind == "openings":
        if paused or partial.link or not partial.clauses:
            yield partial._replace(link=partial.link or "opening"), 0
    elif kind in ("remarks", "intents"):
        if not partial.clauses and partial.link in ("", "opening", "then", "correction"):
            if kind == "intents":
                yield _Partial(intent=piece.name), 0
            else:
                yield _Partial(remark=piece.name, after_remark=True), 0
    elif kind in LINKS:
        yield from _link(partial, kind)
    elif kind in ("parts", "actions") and not partial.after_remark:
        yield from _add_part(partial, piece.part, paused, before_verb)


def _link(partial: _Partial, link: str) -> Iterator[tuple[_Partial, int]]:
    pending = {"opening": "", "and": "then"}.get(partial.link, partial.link)
    if link == "and" and (pending or not partial.clauses):
        link = "then"
    if link in _LOOKING_BACK:
        if partial.clauses and not partial.link:
            *earlier, (joined, last) = partial.clauses
            if not earlier or joined in ("correction", "but_first", "not"):
                yield partial, 0
            elif joined in ("pause", "run_on"):
                yield partial._replace(clauses=(*earlier, (_LOOKING_BACK[link], last))), 0
        return
    if link == "first":
        if not partial.clauses or pending not in ("", "then"):
            yield partial._replace(link=partial.link or "opening"), 0
            return
        link = "but_first"
    if link == "but_first" and not partial.clauses:
        return
    if link in ("before", "after") and (pending or not partial.clauses):
        link = f"leading_{link}"
    if link == "then" and pending and pending not in ("not", "but_first"):
        link = pending
    elif pending and not _may_follow(pending, link, bool(partial.clauses)):
        return
    yield partial._replace(link=link, after_remark=False), 0


def _may_follow(pending: str, link: str, after_clause: bool) -> bool:
    if pending == "then":
        return link != "correction" or not after_clause
    if pending == "correction":
        return link == "correction" or not after_clause
    return pending == link == "but_first"


def _add_part(
    partial: _Partial, part: Clause, paused: bool, before_verb: Collection[str]
) -> Iterator[tuple[_Partial, int]]:
    if partial.link or not partial.clauses:
        link = "pause" if partial.link in ("", "opening") else partial.link
        clauses = (*partial.clauses, (link, part))
        yield partial._replace(clauses=clauses, link="", stretched=False), 0
        return
    *earlier, (link, last) = partial.clauses
    # "Walk and wave, twice" may repeat both.
    repeats_more = paused and earlier and last.verb and part == Clause(times=part.times)
    stolen = paused and link == "run_on" and not last.verb
    if not repeats_more and not stolen and (longer := merged(last, part)):
        misplaced = sum(
            (field in before_verb) == bool(last.verb)
            for field in ("direction", "amount", "times", "little")
            if (last.verb and getattr(part, field)) or (part.verb and getattr(last, field))
        )
        cost = misplaced * OUT_OF_ORDER_COST + paused * INNER_PAUSE_COST
        stretched = partial.stretched or paused
        yield partial._replace(clauses=(*earlier, (link, longer)), stretched=stretched), cost
    if paused or (last.verb and not partial.stretched):
        clauses = (*partial.clauses, ("pause" if paused else "run_on", part))
        yield partial._replace(clauses=clauses, stretched=False), 0 if paused else RUN_ON_COST


def _finish(partial: _Partial, catalogue: Catalogue) -> Reading | None:
    if partial.link:
        return None
    if partial.intent:
        return Reading(intent=partial.intent)
    if not partial.clauses:
        # A remark asks for nothing, so a robot with no answer to it has nothing to refuse.
        answer = choose(partial.remark, catalogue) if partial.remark else None
        return Reading((answer,)) if answer and answer.able else None
    standing = _corrected(partial.clauses, catalogue)
    if standing and not partial.again:
        standing = _without_restatements(standing, catalogue)
    ordered = _in_order(standing) if standing else None
    orders = [orders_for(clause, catalogue) for clause in ordered or ()]
    if not orders or not all(orders):
        return None
    steps: list[Order] = []
    for order in (order for some in orders for order in some or ()):
        # "Lie down and go to sleep" is one change of posture.
        if steps[-1:] != [order] or not is_posture(order, catalogue):
            steps.append(order)
    return Reading(tuple(steps))


def _without_restatements(
    clauses: list[tuple[str, Clause]], catalogue: Catalogue
) -> list[tuple[str, Clause]] | None:
    kept = clauses[:1]
    for link, clause in clauses[1:]:
        earlier_link, last = kept[-1]
        meant = meant_by(last, clause, link, catalogue) if link in LOOSE_LINKS else (last, clause)
        if meant is None:
            return None
        kept[-1:] = zip((earlier_link, link), meant, strict=False)
    return kept


def _corrected(
    clauses: tuple[tuple[str, Clause], ...], catalogue: Catalogue
) -> list[tuple[str, Clause]] | None:
    """The clauses that still stand, each completed from the one before where it leans on that."""
    kept: list[tuple[str, Clause]] = []
    negated: Clause | None = None
    for index, (link, clause) in enumerate(clauses):
        if link == "not":
            if not clause.verb and not clause.direction:
                return None  # "Don't do a, um, flip"
            # "Sit. No, don't sit."
            kept = [entry for entry in kept if not _covers(clause, entry[1])]
            negated = clause
            continue
        if negated:
            # "Don't sit and dance" forbids both, and "don't sit, dance, wave" may forbid all.
            listed = any(later == "pause" for later, _ in clauses[index + 1 :])
            if link not in ("correction", "but_first") and (link != "pause" or listed):
                return None
            if link == "pause" and negated.verb and not clause.verb:
                return None  # "Don't walk, um, forward"
            link, clause, negated = "then", _completed(clause, negated._replace(direction="")), None
        elif link == "correction" and kept:
            link, dropped = kept.pop()
            clause = _completed(clause, dropped)
            if _may_keep_the_way(dropped, clause):
                return None
            if clause != dropped and orders_for(clause, catalogue) == orders_for(
                dropped, catalogue
            ):
                return None  # 進まないで、前に only adds to what it forbids.
        elif kept and link == "leading_after" and clause == kept[-1][1]:
            continue  # "Stretch, and after you stretch, sit"
        elif kept and _may_continue(kept[-1][1], clause, link):
            return None
        elif kept and link in ("pause", "run_on"):
            fragment = not clause.verb and (link == "run_on" or not clause.amount)
            if fragment and clause != kept[-1][1]:
                return None
        elif kept and not clause.verb and not clause.amount:
            # "Turn left, then right"
            verb = kept[-1][1].verb
            if verb == "look" or (verb in TURNS and clause.direction != "forward"):
                if clause.direction == "back":
                    return None
                clause = clause._replace(verb=verb)
            elif verb in VERBS and kept[-1][1].direction in ("left", "right"):
                clause = clause._replace(verb="go")
        kept.append((link, clause))
    return kept


def _may_continue(last: Clause, clause: Clause, link: str) -> bool:
    """Whether a move that names no way may mean the last one's: "turn right, turn 45 degrees"."""
    sided = link == "run_on" and last.direction in ("left", "right") and last.verb not in TURNS
    if sided and clause.verb in TURNS and not clause.direction:
        return True
    if clause.direction or not clause.amount or not last.direction or clause.verb not in VERBS:
        return False
    if not last.verb and not last.amount:
        return True
    if (clause.verb in TURNS) != (last.verb in TURNS) or "look" in (clause.verb, last.verb):
        return False
    if link in ("pause", "run_on") and not last.amount:
        return True
    if clause.verb in TURNS:
        half_or_whole = clause.amount.quantity == "angle" and clause.amount.value >= math.pi
        return last.direction == "right" and not half_or_whole
    return clause.verb == "go" and last.direction != "forward"


def _may_keep_the_way(dropped: Clause, clause: Clause) -> bool:
    """Whether a correction may change only the amount: "turn right, no, spin 45 degrees"."""
    if clause.direction or not clause.amount or clause.verb not in VERBS:
        return False
    return dropped.direction not in ("", "forward") and (clause.verb in TURNS) == (
        dropped.verb in TURNS
    )


def _covers(negated: Clause, clause: Clause) -> bool:
    pairs = zip(negated._replace(beside=()), clause, strict=True)
    return all(not part or part == whole for part, whole in pairs)


def _completed(clause: Clause, dropped: Clause) -> Clause:
    """A correction, with what it leaves unsaid: "turn left 45 degrees, no, right"."""
    if clause.verb and dropped.verb not in ("", clause.verb):
        return clause
    if clause.verb and (dropped.verb or clause.verb not in VERBS):
        return clause._replace(direction=clause.direction or dropped.direction)
    sideways = ("left", "right")
    if dropped.verb and clause.direction:
        same_axis = (clause.direction in sideways) == (dropped.direction in sideways)
        if dropped.verb != "look" and not same_axis:
            return clause
    return Clause(
        clause.verb or dropped.verb,
        clause.direction or dropped.direction,
        clause.amount or (None if clause.little else dropped.amount),
        clause.times or dropped.times,
        clause.little or dropped.little,
    )


def _in_order(clauses: list[tuple[str, Clause]]) -> list[Clause] | None:
    ordered: list[Clause] = []
    postponed: list[Clause] = []
    for index, (link, clause) in enumerate(clauses):
        if link.startswith("leading") and index == len(clauses) - 1:
            return None
        if link == "leading_before":
            if clauses[index + 1][0] == "and":
                return None  # "Before you stretch and wave, sit"
            postponed.insert(0, clause)
        elif link == "but_first" and ordered:
            if len(ordered) > 1 and clauses[index - 1][0] not in ("pause", "but_first"):
                return None  # It may come before the last order, or before them all.
            postponed.insert(0, ordered.pop())
            ordered.append(clause)
        elif link == "after":
            if len(clauses) > 2:
                return None  # What it comes before is unclear.
            ordered.insert(0, clause)
        else:
            ordered.append(clause)
    return ordered + postponed
