"""What `biddable setup` asks. Piped answers go one to a line."""

import socket
import sys
import termios
from collections.abc import Callable, Mapping, Sequence

from biddable.brain.providers.presets import PRESETS, PROVIDERS
from biddable.brain.words import answer_in
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.robots.registry import ROBOTS
from biddable.terminal import plain

# The answer that empties a setting, since an empty answer keeps it.
CLEAR = "-"
LONGEST_ANSWER = 1000


def confirmed(question: str) -> bool:
    """Only what is typed after the question counts."""
    termios.tcflush(sys.stdin, termios.TCIFLUSH)
    try:
        answer = input(f"{question} [y/N] ").strip()
    except EOFError:
        return False
    return answer.lower() == "y" or answer_in(answer) is True


class Interview:
    def __init__(self, earlier: Mapping[str, object]) -> None:
        self._settings = dict(earlier)

    def conduct(self) -> dict[str, object]:
        """The earlier settings, with the answers laid over them."""
        print(f"Enter keeps the value in brackets, and {CLEAR} empties it.")
        robot = self._ask("robot", "Robot", "go2", list(ROBOTS), tidy=str.lower)
        if robot == "go2":
            self._ask_interface()
        elif robot == "duck":
            self._ask("duck_host", "The duck's USER@HOST for SSH (empty on the duck itself)", "")
        self._ask("microphone", "Microphone", "auto", ["auto", "none", *_microphones()])
        before = self._settings.get("provider", "auto")
        question = "Who serves the language model (auto is Ollama, if it runs here)"
        provider = self._ask("provider", question, "auto", PROVIDERS, tidy=str.lower)
        if provider != before:
            # One provider's key must not go to another's address.
            for name in ("model", "model_url", "model_key_variable"):
                self._settings.pop(name, None)
        self._ask("model", "Model (empty: the provider's default)", "", tidy=self._model)
        self._ask_wake_word(robot)
        if key := _key_variable(provider):
            print(f"\nPut the key in the environment variable {key}. The file never holds it.")
        return self._settings

    def _ask_interface(self) -> None:
        from biddable.doctor.go2 import interfaces_to_a_go2

        wired = interfaces_to_a_go2()
        names = list(dict.fromkeys([*wired, *(name for _, name in socket.if_nameindex())]))

        def present(name: str) -> str:
            if not name:
                raise BiddableError("a Go2 needs one")
            if name not in names:
                print(f"  This machine has no {plain(name)} now. It must be there at start-up.")
            return name

        default = next(iter(wired), "eth0")
        self._ask("network_interface", "Interface wired to the Go2", default, names, tidy=present)

    def _ask_wake_word(self, robot: str) -> None:
        from biddable.speech.settings import USUAL_NAMES
        from biddable.speech.wake_word import WakeWord

        def sayable(word: str) -> str:
            WakeWord(word or usual)
            return word

        usual = USUAL_NAMES.get(robot, robot)
        if self._ask(
            "wake_word", "Wake word, with commas between spellings", usual, tidy=sayable
        ) in (usual, ""):
            # Unwritten, it follows the robot.
            del self._settings["wake_word"]

    def _model(self, model: str) -> str:
        preset = PRESETS.get(str(self._settings["provider"]))
        if preset and not (model or preset.model):
            raise BiddableError("this provider has no default model")
        return model

    def _ask(
        self,
        name: str,
        question: str,
        default: str,
        options: Sequence[str] = (),
        tidy: Callable[[str], str] = str,
    ) -> str:
        default = str(self._settings.get(name, default))
        numbered = {str(number): option for number, option in enumerate(options, 1)}
        print(f"\n{question}")
        for number, option in numbered.items():
            print(f"  {number:>2}  {plain(option)}")
        while True:
            answer = _read(f"{name} [{plain(default)}]: ")
            try:
                if answer.isdecimal() and numbered and answer not in numbered:
                    raise BiddableError(f"the numbers go from 1 to {len(numbered)}")
                value = tidy({**numbered, "": default, CLEAR: ""}.get(answer, answer))
                Choices("hardware", {**self._settings, name: value}).check_every_setting()
            except BiddableError as error:
                if not sys.stdin.isatty():
                    raise BiddableError(f"{name}: {error}. Nothing was written") from None
                print(f"  {plain(str(error))}")
            else:
                self._settings[name] = value
                return value


def _read(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline(LONGEST_ANSWER)
    if len(line) == LONGEST_ANSWER:
        raise BiddableError(f"an answer may have {LONGEST_ANSWER} bytes. Nothing was written")
    if not line and sys.stdin.isatty():
        raise KeyboardInterrupt
    answer = plain(line.decode("utf-8-sig", errors="replace")).strip()
    if not sys.stdin.isatty():
        print(answer)
    return answer


def _microphones() -> list[str]:
    try:
        import sounddevice

        inputs = [
            each["name"] for each in sounddevice.query_devices() if each["max_input_channels"]
        ]
    except Exception:  # Its error class is in the module that failed to load.
        return []
    # A card's number can change at the next boot.
    return list(dict.fromkeys(name.partition(" (hw:")[0] for name in inputs))


def _key_variable(provider: str) -> str:
    preset = PRESETS.get(provider)
    return preset.key_variable if preset else "ANTHROPIC_API_KEY" if provider == "claude" else ""
