"""From words to a feasible goal, a doubt or a refusal. Nothing here reaches the compiler."""

import asyncio
from contextlib import contextmanager

import pytest
from support.bench import contract, state
from support.goals import SOURCE, assesses, source
from support.model_server import Play, images_in
from support.quick_world import QuickWorld, errands_for

from biddable.actions.plan import LANGUAGES
from biddable.brain.goals.orders import Order, find_order, goal_words
from biddable.brain.responses import Heard
from biddable.brain.words import is_stop, language_of


@contextmanager
def asking(robot="duck", server=None, world=None, **settings):
    with errands_for(world or QuickWorld(robot, 0), server, **settings) as (errands, run):
        yield lambda text, source="": run(errands.goal_from(heard(text), source))


def heard(text):
    return Heard("", text, language_of(text))


ORDERS = {
    Order("see"): "What do you see?|what's in front of you|何が見える？|你看到了什么？|前面有什麼",
    Order("find-and-kick", "ball"): "Find the ball and kick it.|Coco, go and find the ball, then "
    "kick it please|ボールを見つけて蹴って|找到球然后踢它",
    Order("go-to", "red box"): "go to the red box|Could you walk over to that red cube?|"
    "赤い箱のところまで行ってください|走到红色的箱子那里|請走到紅色箱子旁邊",
    Order("find", "blue cylinder"): "look for the blue cylinder|青い円柱を探して|找一下蓝色的圆柱",
    Order("look-around"): "have a look around|周りを見回して|看看周围",
    Order("explore"): "explore the room|部屋を探検して|探索一下房间",
    Order("open"): "New goal: count the chairs|新しい目標、椅子を数えて|新任务：数一数椅子",
    None: "don't go to the red box|I went to find the ball|he said find the ball|find my keys|"
    "go to the red box and sit|ボールを探さないで|ボールを見つけた|不要去找球|别踢球|",
}


@pytest.mark.parametrize("order", ORDERS, ids=str)
def test_only_a_whole_order_is_one(order):
    for text in ORDERS[order].split("|"):
        assert find_order(text, language_of(text), ("Coco",)) == order, text


def test_every_language_has_every_line_and_none_is_a_stop_word():
    english = goal_words("en")
    for words in map(goal_words, LANGUAGES):
        for section in ("lines", "orders", "colours", "kinds", "needs"):
            assert words[section].keys() == english[section].keys()
        assert not list(filter(is_stop, words["lines"].values()))


@pytest.mark.parametrize(
    ("robot", "text", "reason"),
    [
        ("go2", "Carry this box", "it needs arms, and a go2 has none"),
        ("duck", "この箱を運んで", "it needs arms"),
        ("duck", "把这个箱子搬到厨房", "it needs arms"),
        ("go2", "go upstairs", "a step height of 18 cm, and a go2's is 15 cm"),
        ("go2", "walk with 7.5 kg on your back", "a payload of 7.5 kg, and a go2's is 7 kg"),
        ("duck", "run at 3.6 km/h", "a speed of 1 m/s, and a duck's is 0.4 m/s"),
        ("duck", "fly over the wall", "can only walk"),
        ("go2", "find the ball and kick it", "a go2 has no action 'kick_left'"),
        ("duck", "find the red box and kick it", "only a ball"),
        ("duck", "go to the box", "name its colour"),
        ("duck", "count the chairs", "there is no model"),
        ("duck", "go on " * 60, "at most 300 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_an_infeasible_goal_is_declined_with_the_reason(robot, text, reason):
    with asking(robot) as ask:
        answer = ask(text)
    assert (answer.outcome, answer.brief) == ("refused", None)
    assert reason in answer.reason


def test_a_duck_that_lacks_a_skill_declines_and_one_that_cannot_turn_does_not():
    with asking(world=QuickWorld("duck", 0, unavailable=["turn", "kick_left"])) as ask:
        assert "kick_left is unavailable" in ask("find the ball and kick it").reason
        assert ask("find the ball").brief.doubt == ""


def test_a_need_near_a_limit_is_uncertain():
    with asking("go2") as ask:
        doubts = [ask("f", f"{SOURCE}needs: {{payload: {kg}}}").brief.doubt for kg in (5.5, 7)]
    assert doubts == ["", "I'm not sure that I can do this. I can bear 7 kilograms at most."]


def test_an_action_that_this_robot_lacks_is_a_mistake_in_the_file():
    with asking("go2") as ask:
        answer = ask("my.yaml", source(ask="[sit, nod]"))
    assert answer.reason == "my.yaml:5: ask: a go2 has no action 'nod'"


def test_a_model_says_what_a_goal_needs_and_the_datasheet_judges_it(server):
    server.plays += [
        assesses(arms=True),
        assesses(possible="no"),
        assesses(actions=["relax"]),
        Play("yes"),
        assesses(possible="unsure", actions=["nod"]),
    ]
    with asking(server=server) as ask:
        assert ask("Carry this box").outcome == "refused"
        assert not server.requests
        *declined, unsure = (ask("entertain the guests") for _ in range(5))
    assert [answer.outcome for answer in declined] == ["refused"] * 3 + ["failed"]
    assert unsure.brief.doubt == "I'm not sure that I can do this."
    assert unsure.brief.goal.spec.allow == ["stand_up", "walk", "turn", "nod"]


def test_the_owners_goal_is_started_by_saying_it(tmp_path):
    (tmp_path / "spin.yaml").write_text(SOURCE)
    settings = {"goal_files": [str(tmp_path / "spin.yaml")]}
    with errands_for(QuickWorld("go2", 0), **settings) as (errands, run):
        assert run(errands.overhear(heard("turn on the spot!"))).brief.goal.spec.ask == ["sit"]
        assert run(errands.overhear(heard("turn on the light"))) is None


def test_the_question_states_every_limit():
    with errands_for(QuickWorld("go2", 0)) as (errands, _):
        questions = [errands.words[each].question(contract(metres=2.5)) for each in LANGUAGES]
    assert questions[0] == (
        "I may walk, turn, for at most 60 seconds, 2.5 metres and 10 steps. "
        "Model calls: at most 2. I'll still ask before I sit down. Shall I start?"
    )
    assert all(number in text for text in questions for number in ("60", "2.5", "10"))


def test_with_no_model_the_detector_says_what_it_sees():
    world = QuickWorld("duck", 0)
    with asking(world=world) as ask:
        assert "an orange ball 1.3 metres to my left" in ask("what do you see?").text
        assert "左1.3メートルにオレンジ色のボール" in ask("何が見える？").text
        world.bench.robot = state("sitting")
        assert "an orange ball to my left" in ask("what do you see?").text


@pytest.mark.parametrize("api", ["claude", "chat", "responses"])
def test_a_model_that_takes_images_is_handed_a_fresh_frame(server, api):
    world = QuickWorld("duck", 0)
    server.plays += [Play("A ball in a bare room. I kicked it."), Play(status=400)]
    with asking(world=world, server=server, api=api) as ask:
        assert ask("what do you see?").text == "A ball in a bare room."
        assert "an orange ball" in ask("what do you see?").text
    assert images_in(server.requests[0][1]) == [asyncio.run(world.picture()).jpeg]
    assert not server.broken_rules


def test_a_text_only_model_is_sent_no_picture(server):
    with asking(server=server, model_images="never") as ask:
        assert "an orange ball" in ask("what do you see?").text
    assert not server.requests
