"""Pollen's model and policies. The meshes are CC BY-NC-SA, so they are never shipped."""

from pathlib import Path

import httpx

from biddable.errors import BiddableError
from biddable.sim.physics.files import physics_files

MODEL_URL = (
    "https://raw.githubusercontent.com/pollen-robotics/microduck_rl/"
    "2b25a48b08f1f17bc38c90bb03144c81fbd9ed07/src/mjlab_microduck/robot/microduck"
)
POLICIES_URL = (
    "https://huggingface.co/pollen-robotics/microduck-policies/resolve/"
    "6677ec007142bbaf05123a468f6ae58d13808786"
)
MODEL, WALK, STAND = "robot_walk.xml", "alpha_walking.onnx", "alpha_stand.onnx"
# As published by the quackd project. Of the 38 meshes, only these four touch anything.
HASHES = {
    MODEL: "80fc4424ed71e430ec4919110dfdb5c714dc1c4e1138e1832a16865cf31eb8c8",
    "assets/sole_left.stl": "e028c8b09fecd4cb354d042bf7fd95a1a1bc2d524d760d62137fa8d74093fc23",
    "assets/sole_right.stl": "3f5068872f3add10eb967327651445bdfca635f5a8a01befa0ef05e462b72b4c",
    "assets/leg.stl": "9a91cc1ae31ecd9e0c1ba93f3bb2ad8a12e29bff24ec27d1ac66c0c3037d9fcf",
    "assets/power_support.stl": "ee45e397d3f3422f34940a4b61156c3c11c7e8c2b240451ce5f9ddd1622a130e",
    WALK: "e36332d383997d51401897734cd3e79cf5038406feddb18b4d57ecfb141daa6c",
    STAND: "1569268713e40deea795dd2922dba50d3621e15a872855408b6b1b125b1c094b",
}


def fetch(folder: str = "") -> Path:
    return physics_files("duck", HASHES, _download, folder)


def _download(folder: Path) -> None:
    (folder / "assets").mkdir()
    with httpx.Client(follow_redirects=True, timeout=30) as client:
        for name in HASHES:
            url = f"{POLICIES_URL if name in (WALK, STAND) else MODEL_URL}/{name}"
            try:
                (folder / name).write_bytes(client.get(url).raise_for_status().content)
            except httpx.HTTPError as error:
                cause = str(error).partition("\n")[0]
                raise BiddableError(f"{name}: {cause}") from None
