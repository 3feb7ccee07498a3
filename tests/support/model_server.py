"""A loopback server for the real Anthropic and OpenAI SDKs.

It refuses a request that breaks the vendors' documented rules, and plays scripted answers.
"""

import base64
import json
import select
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema

KEY = "sk-test-0123456789abcdef"
RESPONSES_ONLY = "gpt-6-astra"
ALWAYS_THINK = ("claude-opus-5-5", "claude-fable-5-1", "claude-sonnet-5-5")


@dataclass
class Play:
    text: str = ""
    # Pairs of a tool's name and its arguments.
    calls: list = field(default_factory=list)
    # end, length, refusal, cut (the stream just ends), error (one arrives in the stream),
    # hang (it waits for the client to leave), or one of Claude's stop reasons.
    ending: str = "end"
    status: int = 200


def decides(*steps, text="", ending="end"):
    """Each step is a name, or a name and its amounts."""
    steps = [(step,) if isinstance(step, str) else step for step in steps]
    arguments = {"steps": [{"action": name, "amounts": amounts} for name, *amounts in steps]}
    return Play(text, [("decide", arguments)], ending)


class RuleError(Exception):
    pass


def require(condition, message):
    if not condition:
        raise RuleError(message)


def check_strict(schema):
    jsonschema.Draft202012Validator.check_schema(schema)
    require(schema.get("type") == "object", "the root of a strict schema must be an object")
    pending = [schema]
    while pending:
        node = pending.pop()
        require(not {"minimum", "maximum", "maxItems"} & node.keys(), "bounds are not supported")
        if node.get("type") == "object":
            require(node.get("additionalProperties") is False, "objects must be closed")
            require(set(node["required"]) == set(node["properties"]), "every key is required")
            pending += node["properties"].values()
        pending += [node["items"]] if "items" in node else []


def images_in(body):
    """The JPEG files in a request, each of which must be in its own API's shape."""
    api = "responses" if "input" in body else "claude" if "system" in body else "chat"
    last = (body.get("messages") or body["input"])[-1]
    *images, text = [None] if isinstance(last["content"], str) else last["content"]
    require(not text or text["type"] == ("input_text" if api == "responses" else "text"), "no text")
    files = []
    for block in images:
        kind = {"claude": "image", "chat": "image_url", "responses": "input_image"}[api]
        require(block["type"] == kind and last["role"] == "user", "not an image from the user")
        if api == "claude":
            require(block["source"]["media_type"] == "image/jpeg", "the media type is wrong")
            data = block["source"]["data"]
        else:
            url = block["image_url"]["url"] if api == "chat" else block["image_url"]
            data = url.removeprefix("data:image/jpeg;base64,")
        files.append(base64.b64decode(data, validate=True))
        require(files[-1].startswith(b"\xff\xd8"), "the image is not a JPEG")
    return files


def check_claude(body, headers):
    require(headers["anthropic-version"], "anthropic-version is required")
    require(body["max_tokens"] > 0, "max_tokens is required")
    require(not {"temperature", "top_p", "top_k"} & body.keys(), "sampling fields are gone")
    roles = [message["role"] for message in body["messages"]]
    require(set(roles) <= {"user", "assistant"}, "the system prompt is not a message")
    require(roles[0] == roles[-1] == "user", "prefill is not supported")
    require(all(message["content"] for message in body["messages"]), "a message is empty")
    forced = body.get("tool_choice", {}).get("type") in ("any", "tool")
    unthinking = body.get("thinking", {}).get("type") == "disabled"
    require(body["model"] not in ALWAYS_THINK or not forced, "a tool cannot be forced")
    require(body["model"] not in ALWAYS_THINK or not unthinking, "thinking cannot be disabled")
    for tool in body.get("tools", ()):
        check_strict(tool["input_schema"])
    if shape := body.get("output_config", {}).get("format"):
        check_strict(shape["schema"])


def check_openai(body, responses):
    tools = body.get("tools", ())
    if body["model"].startswith("gpt-"):
        require("max_tokens" not in body, "max_tokens is not supported with this model")
        require("temperature" not in body, "only the default temperature is supported")
        require(tools or "parallel_tool_calls" not in body, "parallel_tool_calls needs tools")
    else:
        theirs = {"store", "prompt_cache_key", "max_completion_tokens"}
        require(not theirs & body.keys(), "extra inputs are not permitted")
    if responses:
        require("messages" not in body and "max_completion_tokens" not in body, "a chat field")
    elif tools:
        require(body["model"] != RESPONSES_ONLY, "function tools need /v1/responses on this model")
    for tool in tools:
        require(("function" in tool) != responses, "the tool has the other API's shape")
        function = tool if responses else tool["function"]
        require(responses or "strict" not in tool, "strict belongs inside the function")
        if function.get("strict"):
            check_strict(function["parameters"])


def pieces(text):
    return [text[at : at + 7] for at in range(0, len(text), 7)]


def claude_events(play):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "content": [], "usage": usage}
    yield {"type": "message_start", "message": {**message, "model": "m"}}
    blocks = [({"type": "thinking", "thinking": "", "signature": "s"}, [])]
    if play.text:
        deltas = [{"type": "text_delta", "text": piece} for piece in pieces(play.text)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for name, arguments in play.calls:
        parts = pieces(json.dumps(arguments))
        deltas = [{"type": "input_json_delta", "partial_json": part} for part in parts]
        blocks.append(({"type": "tool_use", "id": "t", "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    if play.ending == "error":
        yield {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    elif play.ending not in ("cut", "hang"):
        reasons = {"end": "tool_use" if play.calls else "end_turn", "length": "max_tokens"}
        delta = {"stop_reason": reasons.get(play.ending, play.ending)}
        yield {"type": "message_delta", "delta": delta, "usage": usage}
        yield {"type": "message_stop"}


def chat_events(play):
    def chunk(delta, reason=None):
        return {"id": "c", "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    for piece in pieces(play.text):
        yield chunk({"content": piece})
    for index, (name, arguments) in enumerate(play.calls):
        yield chunk({"tool_calls": [{"index": index, "id": "t", "function": {"name": name}}]})
        for piece in pieces(json.dumps(arguments)):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    if play.ending == "refusal":
        yield chunk({"refusal": "I can't help with that."}, "stop")
    elif play.ending == "error":
        yield {"error": {"message": "Overloaded"}}
    elif play.ending not in ("cut", "hang"):
        ended = "tool_calls" if play.calls else "stop"
        yield chunk({}, ended if play.ending == "end" else play.ending)
        yield {"id": "c", "choices": [], "usage": {}}


def responses_events(play):
    for piece in pieces(play.text):
        yield {"type": "response.output_text.delta", "delta": piece}
    output = [{"type": "reasoning", "id": "r", "summary": []}]
    for name, arguments in play.calls:
        output.append({"type": "function_call", "name": name, "arguments": json.dumps(arguments)})
        yield {"type": "response.output_item.done", "item": output[-1]}
    if play.ending == "refusal":
        yield {"type": "response.refusal.delta", "delta": "I can't help with that."}
    if play.ending in ("end", "refusal"):
        yield {"type": "response.completed", "response": {"output": output}}
    elif play.ending == "length":
        details = {"reason": "max_output_tokens"}
        yield {"type": "response.incomplete", "response": {"incomplete_details": details}}
    elif play.ending == "error":
        yield {"type": "response.failed", "response": {"error": {"message": "Overloaded"}}}


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.plays = deque()
        # The path, body and credentials of each request.
        self.requests = []
        self.broken_rules = []
        self.hanging = threading.Event()
        self.abandoned = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients leave in mid-answer on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        key = self.headers["x-api-key"] or self.headers["authorization"].removeprefix("Bearer ")
        server.requests.append((self.path, body, key))
        claude, responses = "/messages" in self.path, self.path.endswith("/responses")
        try:
            require(body["stream"], "this server only streams")
            check_claude(body, self.headers) if claude else check_openai(body, responses)
            images_in(body)
            require(server.plays, "nothing is left to play")
        except RuleError as error:
            server.broken_rules.append(str(error))
            return self._fail(400, str(error))
        play = server.plays.popleft()
        if play.status != 200:
            return self._fail(play.status, f"trouble with the key {key}")
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        events = claude_events if claude else responses_events if responses else chat_events
        for event in events(play):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if play.ending == "hang":
            server.hanging.set()
            if select.select([self.connection], [], [], 60)[0]:
                server.abandoned.set()
        elif events is chat_events and play.ending != "cut":
            self.wfile.write(b"data: [DONE]\n\n")
        return None

    def _fail(self, status, message):
        content = json.dumps({"type": "error", "error": {"type": "api_error", "message": message}})
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *_):
        pass
