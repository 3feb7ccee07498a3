"""The cockpit's settings."""

from pydantic import Field

from biddable.settings import Settings

# A secret is never a parameter, since anyone in the graph can read those.
TOKEN_VARIABLE = "BIDDABLE_WEB_TOKEN"


class WebSettings(Settings):
    web_host: str = Field(
        "127.0.0.1",
        description=f"IP address to serve the page on. Any but loopback needs {TOKEN_VARIABLE}.",
    )
    web_port: int = Field(
        8777, ge=0, le=65535, description="The page's port, or the next that is free. 0: any."
    )
    web_names: list[str] = Field(
        [], description="Other host names by which browsers reach the page, such as a proxy's."
    )
    web_certificate: str = Field(
        "", description="A PEM file with a certificate and its key, to serve HTTPS."
    )
    web_world: str = Field(
        "", description="Set by the launcher: the socket that describes a simulator's world."
    )
