"""Between ROS messages and the plain types that decisions are made on."""

from collections.abc import Iterable, Iterator, Sequence

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist, Vector3

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.actions.contract import Budget, Contract
from biddable.actions.plan import Origin, Request, Result, Token, Verdict
from biddable.actions.state import Pose, RobotState, Velocity

NANOSECONDS = 1_000_000_000


def token_from(message: msg.Token) -> Token:
    return Token(message.boot, message.stops, message.time)


def token_message(token: Token) -> msg.Token:
    return msg.Token(boot=token.boot, stops=token.stops, time=token.time)


def origin_from(message: msg.Origin) -> Origin:
    stages = tuple((s.name, s.stamp.sec * NANOSECONDS + s.stamp.nanosec) for s in message.stages)
    token = token_from(message.token)
    return Origin(
        message.id, message.input, message.language, token, message.sent, stages, message.goal
    )


def origin_message(origin: Origin) -> msg.Origin:
    return msg.Origin(
        id=origin.id,
        input=origin.input,
        language=origin.language,
        token=token_message(origin.token),
        sent=origin.sent,
        goal=origin.goal,
        stages=[
            msg.Stage(name=name, stamp=Time(sec=at // NANOSECONDS, nanosec=at % NANOSECONDS))
            for name, at in origin.stages
        ],
    )


def recording_messages(origin: Origin, pcm: Sequence[int], rate: int) -> Iterator[msg.Audio]:
    """A second at a time, since a large datagram can overflow the receiver's socket."""
    for start in range(0, max(len(pcm), 1), rate):
        yield msg.Audio(
            origin=origin_message(origin),
            sample_rate=rate,
            channels=1,
            samples=pcm[start : start + rate],
            recording=True,
            last=start + rate >= len(pcm),
        )


def call_from(message: msg.Call) -> Call:
    return Call(message.action, {arg.name: arg.value for arg in message.args}, message.inserted)


def call_message(call: Call) -> msg.Call:
    args = [msg.Argument(name=name, value=float(value)) for name, value in call.args.items()]
    return msg.Call(action=call.action, args=args, inserted=call.inserted)


def calls_from(messages: Iterable[msg.Call]) -> tuple[Call, ...]:
    return tuple(map(call_from, messages))


def call_messages(calls: Iterable[Call]) -> list[msg.Call]:
    return list(map(call_message, calls))


def contract_from(messages: Iterable[msg.Contract]) -> Contract | None:
    for each in messages:
        budget = Budget(each.steps, each.seconds, each.metres, each.model_calls)
        return Contract(tuple(each.allow), tuple(each.ask), budget)
    return None


def contract_messages(contract: Contract | None) -> list[msg.Contract]:
    if contract is None:
        return []
    steps, seconds, metres, model_calls = contract.budget
    return [
        msg.Contract(
            allow=list(contract.allow),
            ask=list(contract.ask),
            steps=steps,
            seconds=float(seconds),
            metres=float(metres),
            model_calls=model_calls,
        )
    ]


def request_from(message: msg.ActionRequest, *, proposed: bool) -> Request:
    origin, calls = origin_from(message.origin), calls_from(message.calls)
    return Request(origin, calls, proposed, contract_from(message.contract))


def request_message(request: Request) -> msg.ActionRequest:
    return msg.ActionRequest(
        origin=origin_message(request.origin),
        calls=call_messages(request.calls),
        contract=contract_messages(request.contract),
    )


def velocity_from(twist: Twist) -> Velocity:
    return Velocity(twist.linear.x, twist.linear.y, twist.angular.z)


def twist_message(velocity: Velocity) -> Twist:
    x, y, yaw = map(float, velocity)
    return Twist(linear=Vector3(x=x, y=y), angular=Vector3(z=yaw))


def verdict_from(message: msg.Verdict) -> Verdict:
    steps, contract = calls_from(message.steps), contract_from(message.contract)
    return Verdict(
        message.decision,
        message.rule,
        message.reason,
        message.action,
        steps,
        message.risk,
        contract,
    )


def verdict_message(origin: Origin, verdict: Verdict) -> msg.Verdict:
    return msg.Verdict(
        origin=origin_message(origin),
        decision=verdict.decision,
        rule=verdict.rule,
        reason=verdict.reason,
        action=verdict.action,
        steps=call_messages(verdict.steps),
        risk=verdict.risk,
        contract=contract_messages(verdict.contract),
    )


def result_from(message: msg.Result) -> Result:
    steps = calls_from(message.steps)
    return Result(
        message.outcome, message.rule, message.reason, message.action, steps, message.completed
    )


def result_message(origin: Origin, result: Result) -> msg.Result:
    return msg.Result(
        origin=origin_message(origin),
        outcome=result.outcome,
        rule=result.rule,
        reason=result.reason,
        action=result.action,
        steps=call_messages(result.steps),
        completed=result.completed,
    )


def state_from(message: msg.RobotState) -> RobotState:
    return RobotState(
        age=message.age,
        posture=message.posture,
        readiness=message.readiness,
        battery=message.battery,
        motor_temperature=message.motor_temperature,
        roll=message.roll,
        pitch=message.pitch,
        pose=Pose(message.x, message.y, message.yaw),
        moving=message.moving,
        manual=message.manual,
        clearance=message.clearance,
        looks_aside=message.looks_aside,
        unavailable=dict(zip(message.unavailable, message.unavailable_reasons, strict=False)),
        detail=message.detail,
    )


def state_message(state: RobotState, robot: str, epoch: str, stamp: Time) -> msg.RobotState:
    return msg.RobotState(
        stamp=stamp,
        robot=robot,
        epoch=epoch,
        age=float(state.age),
        posture=state.posture,
        readiness=state.readiness,
        battery=float(state.battery),
        motor_temperature=float(state.motor_temperature),
        roll=float(state.roll),
        pitch=float(state.pitch),
        x=float(state.pose.x),
        y=float(state.pose.y),
        yaw=float(state.pose.yaw),
        moving=bool(state.moving),
        manual=bool(state.manual),
        clearance=float(state.clearance),
        looks_aside=bool(state.looks_aside),
        unavailable=list(state.unavailable),
        unavailable_reasons=list(state.unavailable.values()),
        detail=state.detail,
    )
