"""What comes of being told to remember, recall or forget. Nothing here writes."""

from biddable.actions.catalogue import FORGET, REMEMBER, Call
from biddable.brain.meaning import Route
from biddable.brain.memory import LONGEST_TEXT, Memory, MemoryChange, Note, means_everything, terms
from biddable.brain.responses import Answer, Plan
from biddable.brain.wording import Wording

MOST_RECALLED = 3
# The least share of a topic's terms that a memory must hold, to be offered for erasing.
FORGET_SHARE = 0.65


def remember(text: str, route: Route, words: Wording) -> Plan | Answer:
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    if not text:
        return Answer(route, words.line("remember_what"))
    if len(text) > LONGEST_TEXT:
        reason = f"a memory has at most {LONGEST_TEXT} characters"
        return Answer(route, words.line("too_long"), "refused", reason)
    return Plan(route, (Call(REMEMBER.name),), route != "phrase", MemoryChange(store=text))


def recall(memory: Memory, topic: str, words: Wording) -> Answer:
    general = means_everything(topic) or not terms(topic)
    return recital(memory.notes() if general else memory.search(topic), "phrase", words)


def recital(notes: list[Note], route: Route, words: Wording) -> Answer:
    texts = [note.text for note in notes[:MOST_RECALLED]]
    return Answer(route, words.recalled(texts), fixed=not notes)


def forget(memory: Memory, topic: str, words: Wording) -> Plan | Answer:
    """Erasing cannot be undone, so anything short of one full match is a guess, which asks."""
    everything = means_everything(topic)
    if everything:
        notes, sure = memory.notes(), False
    elif not topic:
        notes, sure = memory.notes()[:1], False
    else:
        notes = memory.search(topic, FORGET_SHARE)
        notes = [note for note in notes if terms(note.text) == terms(topic)] or notes
        sure = all(terms(topic) <= terms(note.text) for note in notes)
    if not notes:
        return Answer("phrase", words.line("nothing_recalled"))
    if len(notes) > 1 and not everything:
        reason = "several memories fit, so none was erased"
        return Answer("phrase", words.line("forget_which", n=len(notes)), "refused", reason)
    return Plan("phrase", (Call(FORGET.name),), not sure, MemoryChange(erase=tuple(notes)))


def question(change: MemoryChange, words: Wording) -> str:
    if change.store:
        return words.line("ask_remember", text=change.store)
    if len(change.erase) > 1:
        return words.line("ask_forget_all", n=len(change.erase))
    return words.line("ask_forget", text=change.erase[0].text)


def confirmation(change: MemoryChange, words: Wording) -> str:
    if change.store:
        return words.line("remembered")
    if len(change.erase) > 1:
        return words.line("forgotten_all")
    return words.line("forgotten", text=change.erase[0].text)
