"""Hears the microphone and the `audio` topic. Only speech meant for the robot leaves here."""

import time
from dataclasses import dataclass, field, replace

import numpy as np
from std_msgs.msg import String

from biddable import msg
from biddable.actions.plan import LANGUAGES, Language, Origin
from biddable.brain.phrases import Phrasebook
from biddable.brain.words import is_stop, language_of
from biddable.errors import BiddableError
from biddable.nodes import convert, topics
from biddable.nodes.ears import open_hearing
from biddable.nodes.graph_node import OK, WARN, GraphNode, run_node
from biddable.nodes.human_input import HumanInput
from biddable.nodes.parameters import declare_settings
from biddable.speech.attention import Situation
from biddable.speech.audio import RATE, Resampler
from biddable.speech.hearing import STOP_WORDS, Heard
from biddable.speech.lexicon import STOPS
from biddable.speech.listener import Listener
from biddable.speech.microphone import Condition, Ear, Microphone, PlayedFile, Source
from biddable.speech.recogniser import release_memory
from biddable.speech.recordings import Recordings
from biddable.speech.settings import HearingSettings

MOST_STREAMS = 4
STREAM_STALLED_SECONDS = 1.0
TROUBLE_SHOWN_SECONDS = 10.0
RELEASE_MEMORY_SECONDS = 5.0


class LiveInput:
    """Carries one listener's findings into the graph."""

    def __init__(self, node: "AsrNode", human: HumanInput) -> None:
        self._node, self._human = node, human

    def begin(self) -> Origin:
        return self._human.begin()

    def stop(self, origin: Origin, heard: Heard) -> None:
        # The sentence around a stop word may have been meant for someone else.
        language = language_of(heard.text, heard.language)
        word = STOP_WORDS[heard.kind][language]
        self._human.submit(replace(origin, language=language), word, spoken=True)

    def command(self, origin: Origin, heard: Heard) -> None:
        self._human.submit(in_language_of(heard, origin), heard.text, spoken=True)

    def attending(self, listening: bool) -> None:
        self._node.cue.publish(String(data="listening" if listening else "idle"))

    def trouble(self, problem: str) -> None:
        self._node.call_soon(lambda: self._node.trouble(problem))


@dataclass
class Stream:
    """Live sound on the `audio` topic."""

    listener: Listener
    resample: Resampler
    heard_at: float = field(default_factory=time.monotonic)
    flowing: bool = True


def known_language(name: str) -> Language | None:
    return name if name in LANGUAGES else None


def in_language_of(heard: Heard, origin: Origin) -> Origin:
    return replace(origin, language=language_of(heard.text, heard.language))


class AsrNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("asr_node")
        settings = declare_settings(self, HearingSettings)
        self._situation = Situation()
        self._robot_moving = False
        self._troubled_at = 0.0
        self.cue = topics.publisher(self, topics.CUE)
        # Two inputs, since a plan ends when the one that started it dies.
        self._microphone = HumanInput(self, "microphone", self._take_situation)
        self._topic = HumanInput(self, "audio")
        self._microphone.alive = False
        self._source = self._open_source(settings)
        self._source_started = False

        phrasebook = Phrasebook(self.robot.catalogue, settings.phrase_files)
        phrasebook.load_readings()
        self._hearing = open_hearing(self.robot.catalogue, phrasebook, settings)
        self._hearing.warm_up()
        self._listener = self._listen(self._microphone)
        self._streams: dict[tuple[str, str], Stream] = {}
        self._recordings: Recordings[Origin] = Recordings(
            self._hearing, self._situation, self._answer_recording, self._refuse_recording
        )
        name = self._hearing.wake_word.name
        self.report("wake word", OK, name if settings.require_wake_word else "not needed")

        topics.subscribe(self, topics.AUDIO, self._take_audio)
        topics.subscribe(self, topics.SPEAKING, self._take_speaking)
        topics.subscribe(self, topics.VERDICT, self._take_verdict)
        topics.subscribe(self, topics.ROBOT_STATE, self._take_robot_state)
        self.create_timer(0.25, self._tick)
        release_memory()
        self.create_timer(RELEASE_MEMORY_SECONDS, release_memory)

    def close(self) -> None:
        if self._source:
            self._source.close()

    def trouble(self, problem: str) -> None:
        self._troubled_at = time.monotonic()
        self.report("hearing", WARN, problem)

    def _open_source(self, settings: HearingSettings) -> Source | None:
        ear = Ear(
            lambda samples: self._listener.feed(samples),
            lambda: self._listener.interrupt(),
            lambda condition, message: self.call_soon(lambda: self._show(condition, message)),
        )
        if settings.audio_file:
            return PlayedFile(settings.audio_file, ear)
        if settings.microphone.lower() != "none":
            return Microphone(settings.microphone, ear)
        self.report("microphone", OK, "switched off")
        return None

    def _show(self, condition: Condition, message: str) -> None:
        self._microphone.alive = condition != "dead"
        self.report("microphone", OK if condition == "good" else WARN, message)

    def _listen(self, human: HumanInput) -> Listener:
        return Listener(self._hearing, self._situation, LiveInput(self, human))

    def _take_situation(self) -> None:
        gate = self._microphone.gate
        self._situation.question_open = bool(gate.question)
        self._situation.moving = (
            self._robot_moving or bool(gate.running or gate.goal) or gate.driving
        )

    def _take_robot_state(self, state: msg.RobotState) -> None:
        self._robot_moving = state.moving
        self._take_situation()

    def _take_verdict(self, verdict: msg.Verdict) -> None:
        self._situation.language = known_language(verdict.origin.language) or "en"

    def _take_speaking(self, message: msg.Speaking) -> None:
        self._situation.voice.update(
            time.monotonic(),
            message.text,
            language_of(message.text, known_language(message.origin.language)),
            active=message.active,
            asking=message.asking or (message.active and message.question),
        )

    def _take_audio(self, chunk: msg.Audio) -> None:
        key = (chunk.origin.input, chunk.origin.id)
        pcm = np.array(chunk.samples, np.int16)
        if chunk.recording:
            origin = convert.origin_from(chunk.origin)
            self._recordings.add(key, origin, pcm, chunk.sample_rate, chunk.channels, chunk.last)
            return
        try:
            stream = self._stream(key, chunk.sample_rate, chunk.channels)
            stream.listener.feed(stream.resample(pcm))
        except BiddableError as error:
            if key in self._streams:
                self._streams[key].listener.interrupt()
            self.trouble(str(error))
            return
        stream.heard_at, stream.flowing, self._topic.alive = time.monotonic(), not chunk.last, True
        if chunk.last:
            stream.listener.feed(np.zeros(3 * RATE, np.float32))

    def _stream(self, key: tuple[str, str], rate: int, channels: int) -> Stream:
        stream = self._streams.get(key)
        if stream and (stream.resample.rate, stream.resample.channels) == (rate, channels):
            return stream
        resample = Resampler(rate, channels)
        # A stream that has ended hands on its listener, which may still be decoding.
        spare = (
            key if stream else next((k for k, s in self._streams.items() if not s.flowing), None)
        )
        if spare is None and len(self._streams) >= MOST_STREAMS:
            raise BiddableError(f"at most {MOST_STREAMS} live streams are heard at once")
        listener = self._streams.pop(spare).listener if spare else self._listen(self._topic)
        self._streams[key] = Stream(listener, resample)
        return self._streams[key]

    def _tick(self) -> None:
        now = time.monotonic()
        if self._source and not self._source_started and self._may_start():
            self._source_started = True
            self._source.start()
        for stream in self._streams.values():
            if stream.flowing and now - stream.heard_at > STREAM_STALLED_SECONDS:
                stream.flowing = self._topic.alive = False
                stream.listener.interrupt()
        self._recordings.expire()
        if self._troubled_at and now - self._troubled_at > TROUBLE_SHOWN_SECONDS:
            self._troubled_at = 0.0
            self.report("hearing", OK, "well")

    def _may_start(self) -> bool:
        """A file plays once, so it waits until the rest of the graph can act on it."""
        if not isinstance(self._source, PlayedFile):
            return True
        listeners = self.get_subscriptions_info_by_topic(
            self._microphone.utterance_publisher.topic_name
        )
        brain = any(each.node_name == "brain_node" for each in listeners)
        return brain and self._microphone.gate.state_known

    def _answer_recording(self, origin: Origin, heard: Heard) -> None:
        text = heard.text
        if heard.kind in STOPS and not is_stop(text):
            text = STOP_WORDS[heard.kind][heard.language]
        self._topic.submit(in_language_of(heard, origin), text, spoken=True)

    def _refuse_recording(self, origin: Origin, problem: str) -> None:
        self.call_soon(lambda: self.trouble(problem))
        self._topic.submit(origin, "", spoken=True)


def main() -> None:
    run_node(AsrNode)


if __name__ == "__main__":
    main()
