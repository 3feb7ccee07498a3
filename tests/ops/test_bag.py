import re

import pytest
from mcap.reader import make_reader

from biddable.audit.bag import Bag, definition


def test_a_definition_holds_each_type_inside_it_once():
    inner = re.findall(r"^MSG: (.*)", definition("sensor_msgs/Imu"), re.MULTILINE)
    assert sorted(inner) == [
        "builtin_interfaces/Time",
        "geometry_msgs/Quaternion",
        "geometry_msgs/Vector3",
        "std_msgs/Header",
    ]


def test_the_oldest_files_make_way_and_each_stands_alone(tmp_path):
    (tmp_path / "bag-mine.mcap").touch()
    bag = Bag(tmp_path, file_bytes=1, kept=2)
    for number in range(4):
        bag.write("/text", "std_msgs/String", bytes([number]))
    *ours, theirs = sorted(tmp_path.iterdir())
    assert theirs.name == "bag-mine.mcap"
    for number, path in zip((2, 3), ours, strict=True):
        with path.open("rb") as file:
            ((schema, _, message),) = make_reader(file).iter_messages()
        assert (schema.name, message.data) == ("std_msgs/msg/String", bytes([number]))


def test_it_recovers_from_a_folder_that_could_not_be_made(tmp_path):
    folder = tmp_path / "bags"
    folder.touch()
    bag = Bag(folder)
    with pytest.raises(FileExistsError):
        bag.write("/text", "std_msgs/String", b"")
    folder.unlink()
    bag.write("/text", "std_msgs/String", b"")
    bag.close()
    assert [path.name for path in folder.iterdir()] == ["bag-000001.mcap"]
