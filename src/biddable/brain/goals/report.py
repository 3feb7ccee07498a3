"""What a tool observed."""

from dataclasses import dataclass
from typing import Literal, get_args

from biddable.vision.detection import BALL, OBJECT, split_name
from biddable.vision.sighting import Sighting

# The findings that can prove a goal.
Proof = Literal["looked", "surveyed", "seen", "reached", "kicked", "acted"]
PROOFS: tuple[Proof, ...] = get_args(Proof)
Finding = Proof | Literal["not_found", "not_reached", "not_a_ball", "not_kicked", "not_done"]


@dataclass(frozen=True)
class Report:
    finding: Finding
    target: str = ""
    sightings: tuple[Sighting, ...] = ()
    # The names of everything seen on the way.
    things: tuple[str, ...] = ()
    # JPEG frames, for a model that takes images.
    pictures: tuple[bytes, ...] = ()
    # A model's description of the pictures, or a plug-in's own words.
    text: str = ""

    @property
    def succeeded(self) -> bool:
        return self.finding in PROOFS

    def proves(self, proof: Proof, target: str) -> bool:
        """Having reached or kicked a thing, it has also seen it."""
        implied = {"seen": ("reached", "kicked"), "reached": ("kicked",), "looked": ("surveyed",)}
        if self.finding not in (proof, *implied.get(proof, ())):
            return False
        if proof in ("looked", "surveyed", "acted") or not target:
            return True
        (colour, kind), (wanted_colour, wanted_kind) = split_name(self.target), split_name(target)
        # The built-in detector calls a red box a red object.
        unnamed = bool(wanted_colour) and kind == OBJECT and wanted_kind != BALL
        return wanted_colour in ("", colour) and (wanted_kind in (kind, OBJECT) or unnamed)

    def as_json(self) -> dict[str, object]:
        details = {
            "target": self.target,
            "sightings": [each.as_json() for each in self.sightings],
            "things": list(self.things),
            "text": self.text,
        }
        return {"finding": self.finding, **{key: it for key, it in details.items() if it}}
