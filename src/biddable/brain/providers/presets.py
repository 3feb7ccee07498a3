"""The providers that can be named, and where each is found."""

from typing import NamedTuple


class Preset(NamedTuple):
    """A server that speaks OpenAI's API."""

    url: str
    key_variable: str = ""
    model: str = ""
    # Runs on the owner's hardware, needs no key, and constrains output to any JSON schema.
    local: bool = False


OLLAMA_MODEL = "qwen2.5:7b"
CLAUDE_MODEL = "claude-haiku-5-5"

PRESETS = {
    "openai": Preset("https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-6-luna"),
    "gemini": Preset("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "grok": Preset("https://api.x.ai/v1", "XAI_API_KEY"),
    "mistral": Preset("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "deepseek": Preset("https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    "qwen": Preset("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_API_KEY"),
    "groq": Preset("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "openrouter": Preset("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "together": Preset("https://api.together.xyz/v1", "TOGETHER_API_KEY"),
    "moonshot": Preset("https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
    "llamacpp": Preset("http://127.0.0.1:8080/v1", model="default", local=True),
    "lmstudio": Preset("http://127.0.0.1:1234/v1", local=True),
    "vllm": Preset("http://127.0.0.1:8000/v1", local=True),
}

PROVIDERS = ("auto", "none", "ollama", "claude", *PRESETS)
