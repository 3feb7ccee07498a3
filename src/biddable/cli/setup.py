"""`biddable setup`: a few questions, then a parameter file."""

import argparse
import shlex
import sys
from pathlib import Path

import platformdirs

from biddable.cli.questions import Interview, confirmed
from biddable.errors import BiddableError
from biddable.graph.description import file_settings
from biddable.graph.parameter_file import read_parameter_file, write_parameter_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--params-file",
        type=Path,
        default=platformdirs.user_config_path("biddable") / "robot.yaml",
        metavar="FILE",
        help="the file to write or update (default: %(default)s)",
    )
    parser.add_argument(
        "--first-run",
        action="store_true",
        help="skip the questions, and take the robot through each posture and a short walk",
    )


def run(args: argparse.Namespace) -> int:
    file = args.params_file.expanduser().absolute()
    if not args.first_run:
        settings = Interview(_earlier_settings(file)).conduct()
        if backup := write_parameter_file(file, settings):
            print(f"\nThe earlier file is kept as {backup}")
        argument = shlex.quote(f"params_file:={file}")
        print(f"\nWrote {file}. Next:")
        print(f"  biddable doctor hardware {argument} --fetch\n  biddable up hardware {argument}")
        if not (sys.stdin.isatty() and confirmed("\nRun the first-run check? It MOVES the robot.")):
            return 0
    from biddable.cli.first_run import first_run

    return first_run(file)


def _earlier_settings(file: Path) -> dict[str, object]:
    if not file.exists():
        return {}
    settings = file_settings({"params_file": file})
    if settings != read_parameter_file(str(file)):
        raise BiddableError(
            f"{file} has sections for other namespaces, which would be lost: "
            "edit it by hand, or name another with --params-file"
        )
    return settings
