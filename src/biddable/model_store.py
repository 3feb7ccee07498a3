"""Fetches a model by name, or reads it from a folder, and keeps its converted form."""

import hashlib
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from biddable import paths
from biddable.errors import BiddableError
from biddable.progress import reporting_growth

# Reads the original files in the first folder, and fills the second, which is empty.
Convert = Callable[[Path, Path], None]

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class DownloadError(BiddableError):
    """The model is not in the cache, and the hub did not give it."""


def cached_model(source: str, files: Sequence[str], convert: Convert, form: str) -> Path:
    """The folder that `convert` made from `source`, a hub name or a folder.

    `files` are glob patterns for what `convert` reads. `form` names the conversion: change it
    when the output changes. Once the result is cached, nothing touches the network.
    """
    target = _target(source, files, form)
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                _build(source, files, convert, target)
    except OSError as error:
        raise BiddableError(f"cannot store the model {source} in {target}: {error}") from None
    return target


def is_cached(source: str, files: Sequence[str], form: str) -> bool:
    return _target(source, files, form).is_dir()


def _target(source: str, files: Sequence[str], form: str) -> Path:
    folder = Path(source).expanduser()
    if source and folder.is_dir():
        # A folder whose files were replaced is another model.
        found = sorted(path for pattern in files for path in folder.glob(pattern))
        facts = [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in found]
        digest = hashlib.sha256(repr([tuple(map(str, fact)) for fact in facts]).encode())
        name = f"{folder.resolve().name}-{digest.hexdigest()[:12]}"
    elif _HUB_NAME.fullmatch(source):
        name = source.replace("/", "--")
    else:
        raise BiddableError(f"the model {source!r} is neither a folder nor a hub name (owner/name)")
    return paths.cache_dir() / "models" / f"{name}.{form}"


def _build(source: str, files: Sequence[str], convert: Convert, target: Path) -> None:
    # Beside the target, so that one rename publishes it whole or not at all.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        original = Path(source).expanduser()
        if not original.is_dir():
            original = _download(source, files, Path(scratch) / "original")
        print(f"Preparing the model {source} (once)", file=sys.stderr, flush=True)
        converted = Path(scratch) / "converted"
        converted.mkdir()
        try:
            convert(original, converted)
        except BiddableError:
            raise
        except Exception as error:  # Each library has errors of its own for a damaged file.
            raise BiddableError(f"cannot read the model {source}: {error!r}") from error
        converted.rename(target)


def _download(name: str, files: Sequence[str], folder: Path) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    title = f"Downloading the model {name}"
    print(f"{title} (once)", file=sys.stderr, flush=True)
    try:
        with reporting_growth(folder, title):
            snapshot_download(name, allow_patterns=list(files), local_dir=folder)
    except Exception as error:  # The hub client's errors vary with its HTTP library.
        cause = str(error).strip().partition("\n")[0]
        raise DownloadError(
            f"cannot download the model {name}: {cause}. "
            "Check the name and the connection, or give a folder that holds it"
        ) from error
    return folder
