"""Goals, MCP and plug-ins on real graphs. The duck here is the sample plug-in's."""

import asyncio
import base64
import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from geometry_msgs.msg import Twist, Vector3
from mcp import Client, StdioServerParameters
from support.goals import assesses, calls, finishes, source
from support.graph import running_graph
from support.model_server import Play
from support.quick_world import kicked
from support.waiting import wait_for

from biddable import msg
from biddable.audit.replay import replay
from biddable.brain.goals.tools import load_tools
from biddable.errors import BiddableError
from biddable.nodes import topics
from biddable.robots.registry import load_robot

SAMPLE = Path(__file__).parents[2] / "examples" / "plugin"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    copy, site = shutil.copytree(SAMPLE, folder / "source"), folder / "site"
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", site, copy]
    subprocess.run(pip, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        patch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        yield


def test_a_plug_in_loads_only_when_named(installed):
    assert "square" not in load_tools(())
    load_robot("duck")
    assert "biddable_sample.square" not in sys.modules
    assert "square" in load_tools(["square"])
    with pytest.raises(BiddableError, match=r"'circle' in biddable\.tools: found square"):
        load_tools(["circle"])
    with pytest.raises(BiddableError, match="choose from go2, duck, calm_duck"):
        load_robot("goose")


@pytest.fixture(scope="module")
def duck_graph(installed, model_server):
    model = {"model_url": model_server.url, "model_key_variable": "BIDDABLE_TEST_KEY"}
    plugins = {"robot": "calm_duck", "tool_plugins": ["square"], "detector": "dark"}
    with running_graph(camera="auto", provider="claude", sim_speed=4, **model, **plugins) as graph:
        yield graph


@pytest.fixture
def duck(duck_graph):
    duck_graph.restore()
    return duck_graph


def start(graph, text, contents=""):
    client = graph.client
    exchange = client.finish(client.goal(text, contents), or_ask=True)
    assert not exchange.outcome, exchange.reason
    assert not client.answer(exchange.id, yes=True)
    return exchange


def moves(graph):
    results = (event for event in graph.events if isinstance(event, msg.Result))
    return [step.action for result in results for step in result.steps[: result.completed]]


def test_a_model_finds_and_kicks_in_four_calls_after_one_question(duck, server):
    duck.simulator.set(ball=[0.45, 0.03])
    server.plays += [
        assesses("kicked", target="ball", actions=["kick_left", "kick_right"]),
        calls("search_scan", target="ball"),
        calls("approach_and", target="ball", action="kick"),
        finishes(),
    ]
    finished = duck.cli("goal", "--yes", "--json", "score a goal with that ball")
    report = json.loads(finished.stdout)
    assert (report["outcome"], finished.returncode) == ("done", 0), report
    assert kicked(duck.simulator.truth())
    assert (len(server.requests), server.broken_rules) == (4, [])
    assert "at most 420 seconds, 10 metres and 120 steps" in report["question"]
    assert sum(isinstance(event, msg.Reply) and event.question for event in duck.events) == 1
    log = Path(duck.settings["data_dir"]) / "audit"
    wait_for(lambda: replay(log, {}).replayed > len(report["steps"]), "the audit log")
    assert not replay(log, {}).changes
    assert "obstacle" in {verdict.rule for _, verdict in replay(log, {"min_clearance": 2}).changes}


def test_carry_this_box_is_declined_before_any_motion(duck, server):
    exchange = duck.client.finish(duck.client.goal("Carry this box"))
    assert (exchange.outcome, exchange.replies) == ("refused", ["I can't do that. I have no arms."])
    assert (exchange.verdict, server.requests) == (None, [])


@pytest.mark.parametrize("thinking", [False, True], ids=["in mid-step", "in a model call"])
@pytest.mark.parametrize("rule", ["stop", "takeover"])
def test_stop_or_a_key_ends_a_goal(duck, server, rule, thinking):
    client = duck.client
    spin = calls("act", action="turn", amounts=[360])
    server.plays.append(Play(ending="hang") if thinking else spin)
    keys = topics.publisher(client.node, topics.CMD_VEL)
    exchange = start(duck, "goal.yaml", source())
    wait_for(server.hanging.is_set if thinking else lambda: client.state.moving, "its first step")
    if rule == "stop":
        client.finish(client.stop())
    else:
        push = Twist(angular=Vector3(z=0.01))
        wait_for(lambda: keys.publish(push) or not client.input.gate.goal, "the takeover")
    client.finish(exchange)
    client.node.destroy_publisher(keys)
    assert (exchange.outcome, exchange.rule) == ("stopped", rule)
    wait_for(lambda: not thinking or server.abandoned.is_set(), "the model call to be dropped")
    duck.wait_until_idle()
    assert (len(server.requests), moves(duck)) == (1, [])


def test_a_plug_in_tool_moves_only_through_the_gate(duck):
    script = [{"square": {"side": 0.05}}]
    exchange = duck.client.finish(start(duck, "goal.yaml", source(script, allow="[walk]")))
    assert (exchange.outcome, exchange.rule, moves(duck)) == ("stopped", "contract", ["walk"])


def test_a_step_that_still_asks_is_not_covered_by_the_yes_option(duck, tmp_path):
    path = tmp_path / "sit.yaml"
    path.write_text(source([{"act": {"action": "sit"}}]))
    report = json.loads(duck.cli("goal", "--yes", "--json", path).stdout)
    assert (report["outcome"], report["rule"], moves(duck)) == ("stopped", "declined", [])
    assert report["reason"].startswith("sit needs a yes of its own")


def test_an_mcp_client_drives_the_robot_and_cannot_confirm_its_own_request(duck, server):
    person = duck.client

    async def question():
        await asyncio.to_thread(wait_for, lambda: person.input.gate.question, "a question")
        return person.input.gate.question

    async def confirmed(mcp, tool, **arguments):
        call = asyncio.create_task(mcp.call_tool(tool, arguments))
        await asyncio.to_thread(person.answer, await question(), yes=True)
        return (await call).structured_content

    async def session(mcp):
        tools = {tool.name: tool for tool in (await mcp.list_tools()).tools}
        motions = {action.name for action in load_robot("calm_duck").catalogue.motions}
        others = {"stop", "status", "camera", "see", "goal", "remember", "recall", "forget"}
        assert tools.keys() == motions | others
        assert tools["walk"].input_schema["properties"]["distance"]["maximum"] == 2
        picture = (await mcp.call_tool("camera")).content[0]
        assert base64.b64decode(picture.data).startswith(b"\xff\xd8")

        sitting = asyncio.create_task(mcp.call_tool("sit"))
        asked = await question()
        server.plays.append(assesses(possible="no"))
        for tool, arguments in (
            ("confirm", {"question": asked, "yes": True}),
            ("reset", {}),
            ("sit", {"confirmed": True}),
            ("walk", {"distance": 9}),
            ("goal", {"text": "yes"}),
        ):
            assert (await mcp.call_tool(tool, arguments)).is_error, tool
        assert (person.input.gate.question, moves(duck)) == (asked, [])
        await asyncio.to_thread(person.answer, asked, yes=True)
        assert (await sitting).structured_content["outcome"] == "done"
        assert (await mcp.call_tool("status")).structured_content["posture"] == "sitting"

        assert (await confirmed(mcp, "remember", text="the key is red"))["outcome"] == "done"
        assert "the key is red" in (await mcp.call_tool("recall")).structured_content["reply"]
        assert (await confirmed(mcp, "forget", text="the key is red"))["outcome"] == "done"

        exploring = asyncio.create_task(mcp.call_tool("goal", {"text": "explore"}))
        await question()
        assert not (await mcp.call_tool("stop")).is_error
        assert (await exploring).structured_content["outcome"] == "stopped"

        abandoned = asyncio.create_task(mcp.call_tool("stand_up"))
        await question()
        abandoned.cancel()
        await asyncio.to_thread(wait_for, lambda: not person.input.gate.question, "its withdrawal")

    async def connect():
        program, *words = duck.command("mcp")
        command = StdioServerParameters(command=program, args=words, env=duck.environment)
        async with Client(command) as mcp:
            await session(mcp)

    asyncio.run(connect())
    assert duck.simulator.truth()["posture"] == "sitting"
    assert moves(duck) == ["sit", "remember", "forget"]


def test_a_go2_with_no_model_goes_to_the_ball_but_not_blind():
    with running_graph(camera="auto") as go2:
        go2.restore()
        go2.simulator.set(ball=[1.5, 0.2], ranges=False)
        wait_for(lambda: math.isnan(go2.client.state.clearance), "no ranges")
        for text in ("go to the ball", "探検して"):
            exchange = go2.say(text, yes=True)
            assert (exchange.outcome, exchange.rule) == ("refused", "blind")
        go2.simulator.set(ranges=True)
        wait_for(lambda: go2.client.state.clearance > 0, "ranges")
        exchange = go2.say("走到球那里", yes=True)
        assert (exchange.outcome, exchange.replies[-1]) == ("done", "我到球旁边了。")
        truth = go2.simulator.truth()
        assert (truth["x"], truth["collisions"]) == (pytest.approx(0.75, abs=0.2), 0)
