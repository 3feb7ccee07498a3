"""A learned controller in an ONNX file."""

from pathlib import Path

import numpy as np
import onnxruntime

from biddable.errors import BiddableError
from biddable.sim.solids import Floats


class Policy:
    def __init__(self, path: Path, observations: int, actions: int) -> None:
        options = onnxruntime.SessionOptions()
        # The network is tiny, and a pool's threads would spin between calls.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(
                str(path), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Its errors share no narrower base.
            raise BiddableError(f"cannot read the policy {path}: {error}") from None
        given, taken = self._session.get_inputs()[0], self._session.get_outputs()[0]
        if (given.shape[-1], taken.shape[-1]) != (observations, actions):
            raise BiddableError(
                f"the policy {path} maps {given.shape[-1]} values to {taken.shape[-1]}, "
                f"but this robot needs {observations} to {actions}"
            )
        self._input = given.name
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, observation: Floats) -> Floats:
        batch = observation.astype(np.float32)[np.newaxis]
        return np.asarray(self._session.run(None, {self._input: batch})[0][0], float)
