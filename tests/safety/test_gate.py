import math
from dataclasses import replace

import pytest
from support.bench import Bench, compiler, turn, walk

from biddable.actions.plan import Origin, Token
from biddable.actions.state import Pose, Velocity
from biddable.safety.gate import Gate


@pytest.fixture
def bench():
    return Bench()


def test_a_plan_runs_a_step_at_a_time(bench):
    plan = bench.start("sit", "hello")
    bench.wait(3)
    assert bench.orders == list(bench.verdicts[plan].steps[:1])
    assert bench.ending(bench.ask("stretch")) == ("refused", "busy")
    bench.finish_step("sitting")
    bench.wait(0.5)
    assert bench.performed == ["sit", "rise_sit"]
    bench.finish_step()
    bench.finish_step()
    assert bench.performed == ["sit", "rise_sit", "hello"]
    assert (bench.ending(plan), bench.results[plan].completed) == (("done", "allowed"), 3)
    assert "halt" not in bench.orders


def test_a_new_gate_knows_nothing():
    gate = Gate(compiler(), None, boot="b", velocity_sources=[], fence_centre=None, now=5.0)
    assert (gate.known_state(5.0), gate.tokens.current(5.0)) == (None, Token("b", 0, 5.0))
    assert (gate.driving, gate.by_hand.refusal, gate.latched) == (False, "", False)


def test_a_refused_result_repeats_the_verdict(bench):
    refused = bench.ask("sit", walk(9))
    assert bench.results[refused].action == bench.verdicts[refused].action == "walk"


def test_a_memory_is_written_without_the_body(bench):
    bench.stop(emergency=True)
    bench.wait(2, robot=False)
    direct = bench.ask("remember")
    assert (bench.ending(direct), bench.results[direct].completed) == (("done", "allowed"), 1)
    assert bench.verdicts[direct].decision == "accepted"
    guess = bench.ask("forget", proposed=True)
    bench.measure("sitting")
    assert not bench.answer(guess)
    assert (bench.ending(guess), bench.performed) == (("done", "confirmed"), [])


class TestStopAlwaysWorks:
    def test_it_halts_and_drops_the_rest_of_the_plan(self, bench):
        plan = bench.start(walk(1), "sit")
        stop = bench.stop()
        assert bench.orders[-1] == "halt"
        bench.finish_step()
        assert stop not in bench.results
        bench.measure()
        assert bench.performed == ["walk"]
        assert bench.ending(plan) == bench.ending(stop) == ("stopped", "stop")
        assert (bench.gate.latched, bench.token().stops) == (False, 1)
        assert bench.results[plan].reason == "told to stop"

    def test_a_stop_inside_a_request_is_reported_like_any_other(self, bench):
        bench.measure(moving=True)
        stop = bench.ask("stop")
        bench.wait(4)
        assert bench.ending(stop) == ("failed", "still_moving")

    def test_it_ends_a_question(self, bench):
        question, yes = bench.ask(walk(1)), bench.token()
        bench.stop()
        assert bench.answer(question, token=yes)
        assert (bench.ending(question), bench.performed) == (("stopped", "stop"), [])

    def test_nothing_begun_before_it_starts_after_it(self, bench):
        being_decoded = bench.begin()
        bench.stop()
        assert bench.ending(bench.ask("sit", origin=being_decoded)) == ("stopped", "superseded")
        bench.ask("hello")
        assert bench.performed == ["hello"]

    def test_it_needs_no_token_id_or_state(self, bench):
        bench.wait(5, robot=False)
        bench.gate.stop(Origin(), bench.now)
        for _ in range(2):
            bench.ask("sit", "stop", origin=Origin(), sent=0)
        bench.wait(1)
        assert (bench.orders, bench.results) == (["halt"] * 3, {})

    def test_a_trick_that_cannot_be_interrupted_is_reported(self, bench):
        plan = bench.start("dance1", "sit")
        stop = bench.stop()
        bench.wait(0.5)
        assert stop not in bench.results, "the trick has not shown yet"
        bench.measure("busy")
        bench.wait(2)
        again = bench.stop()
        bench.wait(0.25)
        for each in (plan, stop, again):
            assert bench.ending(each) == ("stopped", "uninterruptible")
            assert bench.results[each].action == "dance1"
        bench.measure()
        bench.ask("hello")
        assert bench.performed == ["dance1", "hello"]

    def test_a_trick_that_never_showed_holds_the_robot_for_a_second(self, bench):
        bench.wait(5)
        bench.start("dance1")
        stop = bench.stop()
        bench.wait(1)
        assert bench.ending(bench.ask("sit")) == ("refused", "busy")
        bench.wait(0.125)
        assert bench.ending(stop) == ("stopped", "stop")

    def test_only_an_emergency_stop_latches_and_the_reset_moves_nothing(self, bench):
        plan = bench.start(walk(1))
        stop = bench.stop(emergency=True)
        bench.stop()
        bench.wait(1)
        assert bench.ending(plan) == bench.ending(stop) == ("stopped", "emergency_stop")
        assert bench.ending(bench.ask("stand_down")) == ("refused", "latched")
        assert "emergency" in bench.results[plan].reason
        question = bench.ask("forget", proposed=True)
        typed_meanwhile, orders = bench.begin(), list(bench.orders)
        bench.gate.reset()
        assert (bench.ending(question), bench.gate.latched) == (("stopped", "stop"), False)
        bench.ask("sit", origin=typed_meanwhile)
        assert bench.orders == orders
        bench.start("hello")
        bench.gate.reset()
        assert bench.gate.running


class TestUnknownIsUnsafe:
    @pytest.mark.parametrize(
        ("stance", "changes", "ending"),
        [
            ("standing", {"battery": math.nan}, ("unknown", "state_unknown")),
            ("standing", {"pose": Pose(math.nan, 0, 0)}, ("unknown", "state_unknown")),
            ("unknown", {}, ("unknown", "state_unknown")),
            ("standing", {"battery": 10}, ("stopped", "battery_critical")),
            ("standing", {"motor_temperature": 75}, ("stopped", "temperature")),
            ("standing", {"roll": 0.7}, ("stopped", "tilt")),
            ("lifted", {}, ("stopped", "lifted")),
            ("fallen", {}, ("failed", "fallen")),
            ("locked", {}, ("failed", "posture")),
            ("busy", {}, ("failed", "posture")),
            ("standing", {"pose": Pose(0.51, 0, 0)}, ("failed", "odometry_jump")),
            ("standing", {"pose": Pose(0, 0, -1.6)}, ("failed", "odometry_jump")),
        ],
        ids=str,
    )
    def test_a_walk_is_halted(self, bench, stance, changes, ending):
        plan = bench.start(walk(2), "sit")
        bench.measure(stance, **changes)
        assert (bench.ending(plan), bench.orders[-1]) == (ending, "halt")
        bench.finish_step()
        assert bench.performed == ["walk"]

    def test_fast_honest_motion_is_no_jump(self, bench):
        bench.start(turn(6))
        for x, yaw in ((0.5, 1.5), (0.5, 3.0), (0.5, -3.0)):
            bench.measure(pose=Pose(x, 0, yaw), moving=True)
        assert bench.gate.running

    def test_a_silent_robot_ends_the_plan(self, bench):
        plan = bench.start("hello")
        bench.wait(0.625, robot=False)
        assert bench.ending(plan) == ("unknown", "state_unknown")

    def test_a_trick_may_rear_up_and_a_flip_may_tumble(self):
        bench = Bench(allow_high_risk=True)
        plan = bench.start("front_flip", "heart", "hello")
        bench.measure("fallen", pitch=3, pose=Pose(0.6, 0, math.pi))
        bench.measure(pose=Pose(0.6, 0, 0))
        bench.finish_step(pose=Pose(0.6, 0, 0))
        bench.measure("busy", pitch=-1.2, pose=Pose(0.6, 0, 0))
        assert plan not in bench.results
        bench.measure("fallen", pose=Pose(0.6, 0, 0))
        assert bench.ending(plan) == ("failed", "fallen")

    @pytest.mark.parametrize(
        ("changes", "rule"),
        [
            ({"battery": 25}, "battery_low"),
            ({"unavailable": {"front_flip": "gone"}}, "unavailable"),
            ({"roll": 0.7}, "tilt"),
        ],
    )
    def test_each_step_is_checked_again_just_before_it_is_sent(self, changes, rule):
        bench = Bench(allow_high_risk=True)
        plan = bench.start("hello", "stretch", "front_flip")
        bench.finish_step(**changes)
        assert (bench.ending(plan), bench.performed) == (("stopped", rule), ["hello"])
        assert bench.results[plan].completed == 1

    def test_a_walk_that_strays_past_the_fence_is_halted(self):
        bench = Bench(fence_radius=1)
        plan = bench.start(walk(1))
        for x in (0.5, 1.0, 1.25):
            bench.measure(pose=Pose(x, 0, 0), moving=True)
        assert plan not in bench.results
        bench.measure(pose=Pose(1.3, 0, 0), moving=True)
        assert bench.ending(plan) == ("stopped", "fence")

    def test_the_fence_outlives_a_restart_and_lets_the_robot_back_in(self):
        bench = Bench(fence_centre=Pose(-7, 0, 0))
        assert bench.ending(bench.ask(walk(0.1))) == ("refused", "fence")
        bench.start(walk(-1))
        bench.wait(1)
        assert bench.gate.running

    def test_the_fence_stays_put_when_odometry_resets(self):
        bench = Bench(fence_centre=Pose(-4.5, 0, 0))
        bench.measure(pose=Pose(math.nan, 0, 0))
        bench.measure(pose=Pose(20, 20, math.pi / 2))
        assert bench.gate.fence.centre[:2] == pytest.approx((20, 15.5))


class TestNothingUnasked:
    def test_a_repeated_request_is_dropped(self, bench):
        origin = bench.begin()
        bench.ask("hello", origin=origin)
        bench.finish_step()
        bench.wait(60)
        bench.ask("hello", origin=origin)
        assert bench.performed == ["hello"]
        bench.wait(0.125)
        bench.results.clear()
        assert bench.ending(bench.ask("hello", origin=origin)) == ("refused", "expired")

    def test_a_request_may_be_just_this_old(self, bench):
        origin = bench.begin()
        bench.wait(60)
        bench.ask("sit", origin=origin, sent=bench.now - 2)
        assert bench.performed == ["sit"]

    @pytest.mark.parametrize("offset", [-2.1, 0.1, math.nan])
    def test_a_request_held_up_behind_a_dead_link_is_dropped(self, bench, offset):
        assert bench.ending(bench.ask("sit", sent=bench.now + offset)) == ("refused", "expired")

    @pytest.mark.parametrize("change", [{"boot": "earlier"}, {"stops": 1}, {"time": 1000.1}])
    def test_a_token_that_this_compiler_did_not_issue_is_dropped(self, bench, change):
        question = bench.ask(walk(1))
        origin = replace(bench.begin(), token=bench.token()._replace(**change))
        assert bench.verdicts[bench.ask("sit", origin=origin)].decision == "refused"
        assert (bench.performed, question in bench.results) == ([], False)


class TestOnlyAPersonSaysYes:
    def test_a_yes_runs_that_one_plan_once(self, bench):
        question = bench.ask(walk(1))
        assert (bench.verdicts[question].decision, bench.performed) == ("ask", [])
        assert bench.answer("another")
        assert not bench.answer(question, spoken=True)
        assert bench.answer(question)
        verdict = bench.verdicts[question]
        assert (verdict.decision, verdict.rule, bench.performed) == (
            "accepted",
            "confirmed",
            ["walk"],
        )

    def test_a_no_needs_no_token(self, bench):
        question = bench.ask(walk(1))
        assert not bench.answer(question, yes=False, token=Token("other"))
        assert bench.ending(question) == ("unconfirmed", "declined")
        assert bench.results[question].steps == (walk(1),)

    def test_silence_ends_the_question(self, bench):
        question = bench.ask(walk(1))
        bench.wait(20)
        assert question not in bench.results
        bench.now += 0.01
        assert bench.answer(question)
        assert bench.ending(question) == ("unconfirmed", "no_answer")

    def test_a_new_command_ends_the_question(self, bench):
        question = bench.ask(walk(1))
        bench.ask("fly")
        assert bench.ending(question) == ("unconfirmed", "new_command")

    @pytest.mark.parametrize(
        ("stance", "changes"),
        [
            ("locked", {}),
            ("standing", {"battery": 5}),
            ("standing", {"pose": Pose(0, 0.21, 0)}),
            ("standing", {"pose": Pose(0, 0, -0.21)}),
        ],
    )
    def test_a_change_of_state_ends_the_question(self, bench, stance, changes):
        question = bench.ask("recovery_stand", "hello", proposed=True)
        bench.measure(pose=Pose(0.2, 0, 0.2), battery=79)
        assert question not in bench.results
        bench.measure(stance, **changes)
        assert bench.ending(question) == ("unconfirmed", "state_changed")

    def test_a_steady_heading_is_no_change_of_state(self, bench):
        bench.measure(pose=Pose(0, 0, 1))
        question = bench.ask(walk(1))
        assert not bench.answer(question)
        assert bench.verdicts[question].reason == "a person said yes"

    def test_a_yes_must_begin_after_the_question(self, bench):
        early = bench.token()
        bench.wait(0.125)
        question = bench.ask(walk(1))
        assert bench.answer(question, token=early)
        assert bench.answer(question, token=bench.token()._replace(boot="earlier"))
        assert bench.performed == []

    def test_high_risk_needs_a_typed_or_clicked_yes(self):
        bench = Bench(allow_high_risk=True)
        question = bench.ask("front_flip")
        assert "typed" in bench.answer(question, spoken=True)
        assert not bench.answer(question)
        assert bench.performed == ["front_flip"]


class TestHandsBeatWords:
    def test_a_stick_takes_over_at_once_without_asking_and_is_clamped(self, bench):
        plan, thinking = bench.start(walk(2), "sit"), bench.begin()
        bench.push()
        assert bench.gate.running, "a zero twist takes nothing over"
        bench.push(9, -9, 9)
        assert bench.orders[1:] == ["halt", Velocity(0.4, -0.4, 0.8)]
        assert bench.ending(plan) == ("stopped", "takeover")
        assert bench.ending(bench.ask("sit")) == ("refused", "busy")
        bench.push()
        assert bench.orders[-1] == "halt"
        assert bench.ending(bench.ask("sit", origin=thinking)) == ("stopped", "superseded")

    def test_holding_the_stick_is_one_takeover(self, bench):
        question = bench.ask(walk(1))
        bench.push()
        bench.push(0.1)
        token = bench.token()
        bench.push(0.2)
        bench.measure()
        assert (bench.ending(question), bench.token()) == (("stopped", "takeover"), token)
        assert bench.orders == [Velocity(0.1), Velocity(0.2)]

    def test_it_times_out(self, bench):
        bench.push()
        bench.push(0.2)
        bench.wait(0.5)
        assert bench.orders == [Velocity(0.2)] * 5
        bench.wait(1)
        assert bench.orders[5:] == ["halt"]

    def test_the_latest_input_wins(self, bench):
        for source, speed in (
            ("stick", 0),
            ("keys", 0),
            ("stick", 0.1),
            ("keys", 0.2),
            ("stick", 0.3),
        ):
            bench.push(speed, source=source)
        assert [velocity.x for velocity in bench.driven] == [0.1, 0.2, 0.3]

    @pytest.mark.parametrize("event", ["stop", "fall", "nan", "silence", "reset"])
    def test_it_must_pass_through_neutral_after(self, bench, event):
        bench.push()
        bench.push(0.2)
        if event == "stop":
            bench.stop()
        elif event == "fall":
            bench.wait(1)
            bench.measure("fallen")
        elif event == "nan":
            bench.push(math.nan)
        elif event == "silence":
            bench.measure(age=1)
        else:
            bench.stop(emergency=True)
            bench.push()
            bench.gate.reset()
        assert (bench.orders[-1], bench.gate.driving) == ("halt", False)
        bench.measure()
        bench.wait(5)
        bench.orders.clear()
        bench.push(source="keys")
        bench.push(0.2)
        assert (bench.orders, "zero" in bench.gate.by_hand.refusal) == ([], True)
        bench.push()
        assert not bench.gate.by_hand.refusal
        bench.push(0.2)
        assert bench.orders == [Velocity(0.2)]

    def test_a_stick_held_through_a_restart_does_not_drive(self, bench):
        bench.wait(2.875)
        for _ in range(8):
            bench.push(0.2)
            bench.wait(0.125)
        assert bench.driven == []

    def test_a_stick_first_touched_later_drives_unless_there_was_a_stop(self, bench):
        bench.wait(3)
        bench.push(0.2)
        bench.stop()
        bench.push(0.3, source="keys")
        assert bench.driven == [Velocity(0.2)]

    @pytest.mark.parametrize(
        ("stance", "changes", "word"),
        [
            ("sitting", {}, "sitting"),
            ("fallen", {}, "fallen"),
            ("standing", {"battery": 9}, "battery"),
            ("standing", {"motor_temperature": 80}, "motor"),
            ("standing", {"pitch": 0.8}, "tilted"),
            ("standing", {"manual": True}, "remote"),
        ],
    )
    def test_every_other_rule_applies(self, bench, stance, changes, word):
        bench.measure(stance, **changes)
        bench.push()
        bench.push(0.2)
        bench.push(0.2)
        assert (bench.orders, word in bench.gate.by_hand.refusal) == ([], True)

    def test_it_obeys_the_latch_and_the_allow_list(self, bench):
        bench.stop(emergency=True)
        for each in (bench, Bench(disabled_actions=["walk"])):
            each.push()
            each.push(0.2)
            assert each.driven == []

    def test_it_drives_as_soon_as_the_motion_that_it_ended_is_over(self, bench):
        bench.start("pose")
        bench.measure("busy")
        bench.push()
        bench.push(0.2)
        assert bench.driven == []
        bench.measure()
        assert (bench.driven, bench.gate.by_hand.refusal) == ([Velocity(0.2)], "")

    def test_the_remote_takes_over_and_the_fence_follows(self, bench):
        plan = bench.start(walk(2))
        bench.measure(manual=True)
        token = bench.token()
        bench.measure(manual=True, pose=Pose(0.4, 0, 0))
        bench.measure(pose=Pose(0.5, 0, 0))
        assert (bench.ending(plan), bench.token()) == (("stopped", "takeover"), token)
        assert bench.gate.fence.centre == Pose(0.4, 0, 0)
        bench.push()
        bench.push(0.2)
        bench.measure(pose=Pose(0.7, 0, 0))
        assert bench.gate.fence.centre == Pose(0.7, 0, 0)


class TestSilenceStopsTheRobot:
    def test_a_plan_ends_with_its_input(self, bench):
        plan = bench.start(walk(2))
        bench.wait(1, console=False)
        bench.gate.presence("someone else", bench.now)
        assert plan not in bench.results
        bench.wait(0.125, console=False)
        assert (bench.ending(plan), bench.orders[-1]) == (("stopped", "input_lost"), "halt")

    def test_a_question_ends_with_its_input(self, bench):
        question = bench.ask(walk(2))
        bench.wait(1.125, console=False)
        assert bench.ending(question) == ("unconfirmed", "input_lost")


class TestHonestReports:
    @pytest.mark.parametrize(("stance", "moving"), [("standing", False), ("sitting", True)])
    def test_done_needs_the_state_to_agree_with_the_bridge(self, bench, stance, moving):
        plan = bench.start("sit")
        bench.finish_step(stance, moving=moving)
        bench.wait(2)
        assert plan not in bench.results
        bench.wait(0.125)
        assert bench.ending(plan) == ("unknown", "step_timeout")

    def test_a_bridge_that_never_reports_is_given_up_on(self, bench):
        plan = bench.start("hello")
        bench.gate.step_report(bench.number - 1, "done", "", bench.now)
        bench.wait(20)
        assert plan not in bench.results
        bench.wait(0.125)
        assert bench.ending(plan) == ("unknown", "step_timeout")

    def test_a_step_that_the_bridge_stopped_is_stopped(self, bench):
        plan = bench.start(walk(1))
        bench.gate.step_report(bench.number, "stopped", "told to stop", bench.now)
        assert bench.ending(plan) == ("stopped", "stop")

    def test_a_stop_is_not_called_a_success_without_state(self, bench):
        stop = bench.stop()
        bench.wait(1, robot=False)
        assert bench.ending(stop) == ("unknown", "state_unknown")

    def test_a_stop_that_the_robot_ignores_has_failed(self, bench):
        bench.measure(moving=True)
        stop = bench.stop()
        bench.wait(3)
        assert stop not in bench.results
        bench.wait(0.125)
        assert bench.ending(stop) == ("failed", "still_moving")
