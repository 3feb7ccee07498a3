"""Finds every template that matches at a position, in a time that does not grow with their number.

hassil parses the templates. Its own matcher tries them one by one and wants a whole sentence, so
here they are merged into one deterministic automaton, whose states are built as they are reached.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from hassil import Alternative, Expression, Permutation, RuleReference, Sequence, TextChunk

from biddable.brain.phrases.text import Gap, Text

Tag = TypeVar("Tag", bound=Hashable)
# In a template, these ask for a gap in the text rather than for a character. A space asks for
# nothing, so "back flip" matches "backflip".
GAPS = {" ": Gap.NONE, ",": Gap.PAUSE, "?": Gap.QUESTION}


@dataclass(eq=False, slots=True)
class _Item(Generic[Tag]):
    """What is left of one template: an expression, a character or nothing, and then the rest."""

    head: Expression | str | None
    rest: "_Item[Tag] | None"
    tag: Tag
    unfolded: "list[_Item[Tag]] | None" = None


class _State(Generic[Tag]):
    def __init__(self, items: Iterable[_Item[Tag]]) -> None:
        self.items = items
        # For each kind of gap: the tags that end here, and the state after each character.
        self.exits: dict[Gap, tuple[tuple[Tag, ...], dict[str, _State[Tag]]]] = {}


class Automaton(Generic[Tag]):
    def __init__(
        self, templates: Iterable[tuple[Expression, Tag]], rules: Mapping[str, Expression]
    ) -> None:
        self._rules = rules
        self._states: dict[frozenset[_Item[Tag]], _State[Tag]] = {}
        self._start = _State([_Item(head, _Item(None, None, tag), tag) for head, tag in templates])

    def matches(self, text: Text, start: int) -> Iterator[tuple[int, Tag, int]]:
        """Each template that matches whole words from `start`.

        Gives its end, its tag, and how many symbols stood for a character other than their own.
        """
        states = [(self._start, 0)]
        for position in range(start, len(text.gaps)):
            gap = text.gaps[position]
            symbol = text.symbols[position] if position < len(text.symbols) else ""
            reached: list[tuple[_State[Tag], int]] = []
            for state, respelt in states:
                tags, moves = state.exits.get(gap) or self._explore(state, gap)
                if gap and position > start:
                    for tag in tags:
                        yield position, tag, respelt
                reached += [(moves[c], respelt + (c != symbol[0])) for c in symbol if c in moves]
            if not reached:
                return
            states = reached

    def _explore(
        self, state: _State[Tag], gap: Gap
    ) -> tuple[tuple[Tag, ...], dict[str, _State[Tag]]]:
        tags: dict[Tag, None] = {}
        moves: defaultdict[str, list[_Item[Tag]]] = defaultdict(list)
        pending, seen = list(state.items), set()
        while pending:
            item = pending.pop()
            if item in seen:
                continue
            seen.add(item)
            if item.head is None or item.rest is None:
                tags[item.tag] = None
            elif not isinstance(item.head, str):
                if item.unfolded is None:
                    item.unfolded = self._unfold(item.head, item.rest)
                pending += item.unfolded
            elif item.head not in GAPS:
                moves[item.head].append(item.rest)
            elif gap >= GAPS[item.head]:
                pending.append(item.rest)
        after = {char: self._state(frozenset(items)) for char, items in moves.items()}
        state.exits[gap] = (tuple(tags), after)
        return state.exits[gap]

    def _state(self, items: frozenset[_Item[Tag]]) -> _State[Tag]:
        return self._states.setdefault(items, _State(items))

    def _unfold(self, head: Expression, rest: _Item[Tag]) -> list[_Item[Tag]]:
        options: list[Iterable[Expression | str]]
        if isinstance(head, TextChunk):
            options = [head.text]
        elif isinstance(head, RuleReference):
            options = [[self._rules[head.rule_name]]]
        elif isinstance(head, Alternative):
            options = [[option] for option in head.items]
        elif isinstance(head, Permutation):
            options = [[first, others] for first, others in head.iterate_permutations()] or [[]]
        else:
            assert isinstance(head, Sequence)
            options = [head.items]
        unfolded = []
        for option in options:
            item = rest
            for part in reversed(list(option)):
                item = _Item(part, item, rest.tag)
            unfolded.append(item)
        return unfolded
