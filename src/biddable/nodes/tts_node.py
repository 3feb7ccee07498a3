"""Speaks the robot's replies, and falls silent when a person speaks or stops it."""

from std_msgs.msg import String

from biddable import msg
from biddable.brain.words import language_of
from biddable.nodes import convert, topics
from biddable.nodes.graph_node import OK, WARN, GraphNode, run_node
from biddable.nodes.parameters import declare_settings
from biddable.speech.speaking.choice import choose_speaker
from biddable.speech.speaking.reply import Reply
from biddable.speech.speaking.sentences import sentences
from biddable.speech.speaking.talker import Talker, VoiceState
from biddable.speech.speaking.turns import Turns
from biddable.speech.synthesis.store import SoundStore
from biddable.speech.synthesis.synthesiser import Synthesiser
from biddable.speech.synthesis.voice import Voice
from biddable.speech.voice_settings import VoiceSettings


class TtsNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("tts_node")
        settings = declare_settings(self, VoiceSettings)
        self._speaking = topics.publisher(self, topics.SPEAKING)
        self._turns = Turns()
        self._talker: Talker | None = None

        speaker, self._speaker_expected = choose_speaker(settings, self.robot.link_settings)
        if speaker is None:
            self.report("speaker", OK, "none, so replies are not spoken")
            return
        synthesiser = Synthesiser(
            settings.voices(), settings.speaking_rate, SoundStore(), self._report_voice
        )
        self._talker = Talker(
            synthesiser, speaker, settings.speaking_volume, self._announce, self._report_speaker
        )
        # Of messages that wait together, those of an earlier subscription are taken first.
        topics.subscribe(self, topics.GATE_STATE, self._on_gate)
        topics.subscribe(self, topics.CUE, self._on_cue)
        topics.subscribe(self, topics.UTTERANCE, self._on_utterance)
        topics.subscribe(self, topics.REPLY, self._on_reply)

    def close(self) -> None:
        if self._talker:
            self._talker.close()

    def _on_gate(self, message: msg.GateState) -> None:
        rule = self._turns.on_gate(convert.token_from(message.token), message.question)
        if self._talker and rule:
            self._talker.drop(rule)

    def _on_cue(self, message: String) -> None:
        if self._talker and message.data == "listening":
            self._talker.drop(self._turns.on_listening())

    def _on_utterance(self, message: msg.Utterance) -> None:
        if self._talker:
            self._talker.drop(self._turns.on_utterance(message.origin.id, handled=message.handled))

    def _on_reply(self, message: msg.Reply) -> None:
        reply = Reply(
            convert.origin_from(message.origin),
            question=message.question,
            fixed=message.fixed,
            route=message.route,
            outcome=message.outcome,
            has_steps=bool(message.steps),
        )
        if self._talker and self._turns.admits(reply):
            # A memory or a model's answer need not be in the language of the question.
            parts = sentences(message.text)
            hint = message.origin.language
            hint = hint if hint in ("en", "ja", "zh") else None
            self._talker.say(reply, [(text, language_of(text, hint)) for text in parts])

    def _announce(self, state: VoiceState) -> None:
        """Straight from the playing thread, so that it leaves before the sound does."""
        self._speaking.publish(
            msg.Speaking(
                origin=convert.origin_message(state.reply.origin),
                text=state.text,
                active=state.active,
                question=state.reply.question,
                asking=state.asking,
            )
        )

    def _report_speaker(self, connected: bool, detail: str) -> None:
        self._speaker_expected |= connected
        level = WARN if self._speaker_expected and not connected else OK
        text = detail if connected else f"replies are not spoken: {detail}"
        self.call_soon(lambda: self.report("speaker", level, text))

    def _report_voice(self, voice: Voice, fault: str) -> None:
        level, text = (WARN, fault) if fault else (OK, "working")
        self.call_soon(lambda: self.report(f"voice {voice}", level, text))


def main() -> None:
    run_node(TtsNode)


if __name__ == "__main__":
    main()
