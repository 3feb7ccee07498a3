"""The interactive side of `biddable chat`. It never waits, so a stop can always be typed."""

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout

from biddable.actions.plan import Origin
from biddable.cli.status import describe, status_of
from biddable.errors import BiddableError
from biddable.nodes.client import Client

WELCOME = """Type in English, Japanese or Chinese, such as "sit", "立って" or "向左转".
Esc or Ctrl-C stops the robot. Ctrl-E is the emergency stop. /status, /reset, /quit or Ctrl-D."""


class Console:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._origin: Origin | None = None
        keys = KeyBindings()
        keys.add("escape", eager=True)(self._stop)
        keys.add("c-c")(self._interrupt)
        keys.add("c-e")(self._emergency_stop)
        # History stays in memory, so that nothing the robot is told to forget lies in a file.
        self._session: PromptSession[str] = PromptSession(
            "> ", key_bindings=keys, bottom_toolbar=self._toolbar, refresh_interval=0.5
        )
        # How long a lone Esc waits to prove that it does not start an arrow key's code.
        self._session.app.ttimeoutlen = 0.02
        self._session.default_buffer.on_text_changed += self._on_typing

    def run(self) -> None:
        print(WELCOME)
        with patch_stdout():
            try:
                while (line := self._session.prompt().strip()) != "/quit":
                    self._enter(line)
            except (EOFError, KeyboardInterrupt):
                pass
            if self._client.input.gate.running or self._client.input.gate.goal:
                self._client.finish(self._client.stop())

    def _enter(self, line: str) -> None:
        origin, self._origin = self._origin, None
        try:
            if line == "/status":
                print(describe(status_of(self._client)))
            elif line == "/reset":
                print(self._client.reset())
            elif line:
                self._client.say(line, origin)
        except BiddableError as error:
            print(error)

    def _on_typing(self, buffer: Buffer) -> None:
        self._origin = (self._origin or self._client.input.begin()) if buffer.text else None

    def _stop(self, event: KeyPressEvent, *, emergency: bool = False) -> None:
        self._client.stop(emergency=emergency)
        event.current_buffer.text = ""

    def _emergency_stop(self, event: KeyPressEvent) -> None:
        self._stop(event, emergency=True)

    def _interrupt(self, event: KeyPressEvent) -> None:
        """Stops the robot, and leaves too if there was nothing to stop."""
        gate = self._client.input.gate
        idle = not (
            gate.running or gate.goal or gate.question or gate.driving or event.current_buffer.text
        )
        self._stop(event)
        if idle:
            event.app.exit(exception=EOFError)

    def _toolbar(self) -> str:
        status = status_of(self._client)
        parts = [status["posture"]]
        parts += [f"battery {status['battery']:.0f}%"] if status["known"] else [status["detail"]]
        parts += ["EMERGENCY STOP: /reset clears it"] if status["latched"] else []
        parts += ["yes or no?"] if self._client.input.gate.question else []
        return " | ".join(parts)
