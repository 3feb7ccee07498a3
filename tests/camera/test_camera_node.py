import io
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image as Picture
from rcl_interfaces.srv import ListParameters
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from support.camera_graph import camera_graph
from support.cameras import BLUE, RED, http_ok, picture_file, shows, web_camera
from support.waiting import wait_for

from biddable import msg, srv
from biddable.actions.catalogue import Call


def snapshot(graph):
    return graph.client.call(srv.Snapshot, "snapshot", srv.Snapshot.Request())


def good_snapshot(graph):
    """On a loaded machine, discovery can outlast a capture's time limit."""

    def attempt():
        shot = snapshot(graph)
        print(shot.error)
        return shot.success and shot

    return wait_for(attempt, "a snapshot")


def health(graph):
    return graph.client.health["camera_node"]


def nanoseconds(message):
    return message.header.stamp.sec * 10**9 + message.header.stamp.nanosec


def ball_seen_in(shot, height):
    """Where the orange pixels meet the floor, from nothing but what the snapshot says."""
    hue, saturation, _ = np.array(Picture.open(io.BytesIO(shot.image.data)).convert("HSV")).T
    u, v = np.nonzero((saturation > 150) & (hue > 14) & (hue < 26))
    ray = np.linalg.solve(np.reshape(shot.info.k, (3, 3)), [u.mean(), v.mean(), 1])
    turn, at = shot.pose.orientation, shot.pose.position
    axis = [turn.x, turn.y, turn.z]
    ray += 2 * np.cross(axis, np.cross(axis, ray) + turn.w * ray)
    return (np.array([at.x, at.y]) + ray[:2] * (height - at.z) / ray[2]).tolist()


@pytest.fixture(scope="module", params=["go2", "duck"])
def graph(request):
    movers = ("duck_rpc_bridge_node", "safety_compiler_node") if request.param == "duck" else ()
    with camera_graph("simulator", *movers, robot=request.param, camera_check_period=0) as graph:
        good_snapshot(graph)
        yield graph


def locates_ball(graph, x, y):
    graph.simulator.set(ball=[x, y])
    asked = time.time_ns()
    shot = wait_for(lambda: (shot := good_snapshot(graph)).placed and shot, "the camera's pose")
    assert nanoseconds(shot.image) == nanoseconds(shot.info) >= asked
    assert Picture.open(io.BytesIO(shot.image.data)).size == (shot.info.width, shot.info.height)
    standing = {"go2": 0.32, "duck": 0.12}[graph.description.robot]
    height = graph.simulator.truth()["ball"]["radius"] - standing
    assert ball_seen_in(shot, height) == pytest.approx([x, y], rel=0.05)


def test_a_snapshot_is_new_and_says_enough_to_locate_the_ball(graph):
    ball = graph.simulator.truth()["ball"]
    locates_ball(graph, ball["x"], ball["y"])
    locates_ball(graph, ball["x"] / 2, -ball["y"] / 2)


@pytest.mark.parametrize("graph", ["duck"], indirect=True)
def test_the_pose_follows_the_ducks_head(graph):
    def gazes():
        call = Call("gaze", {"yaw": 0.8, "pitch": 0.3})
        return graph.client.finish(graph.client.request([call])).outcome == "done"

    graph.wait_until_idle()
    wait_for(gazes, "the head to turn")
    locates_ball(graph, 0.35, 0.4)


def test_a_dead_camera_is_an_error_and_never_an_old_frame(graph):
    good_snapshot(graph)
    graph.simulator.set(camera=False)
    shot = snapshot(graph)
    assert (shot.success, bytes(shot.image.data)) == (False, b"")
    wait_for(lambda: health(graph).level == msg.Health.ERROR, "bad health")
    assert shot.error
    assert shot.error in health(graph).message
    graph.simulator.set(camera=True)
    good_snapshot(graph)
    wait_for(lambda: health(graph).level == msg.Health.OK, "good health")


def test_a_listener_gets_images_and_matching_info(graph):
    node, images, infos = graph.client.node, [], []
    subscriptions = [
        node.create_subscription(CompressedImage, "image_raw/compressed", images.append, 5),
        node.create_subscription(CameraInfo, "camera_info", infos.append, qos_profile_sensor_data),
    ]
    wait_for(lambda: len({*map(nanoseconds, images)} & {*map(nanoseconds, infos)}) > 1, "frames")
    assert (images[0].format, images[0].header.frame_id) == ("jpeg", "camera_optical")
    assert infos[0].k[0] > 0
    for subscription in subscriptions:
        node.destroy_subscription(subscription)


def test_a_hanging_camera_holds_up_neither_the_start_nor_the_node():
    released = threading.Event()

    def answer():
        released.wait()
        yield http_ok(picture_file())

    with (
        web_camera(answer) as (url, asked),
        camera_graph(camera_url=url, camera_mount="0.1,0,0.2") as graph,
    ):
        wait_for(lambda: asked, "the test frame")
        service = graph.client.node.create_client(srv.Snapshot, "snapshot")
        wait_for(service.service_is_ready, "the service")
        pending = []

        def answers_meanwhile():
            pending.append(service.call_async(srv.Snapshot.Request()))
            request = ListParameters.Request()
            graph.client.call(ListParameters, "camera_node/list_parameters", request)
            return not pending[-1].done()

        wait_for(lambda: answers_meanwhile() and answers_meanwhile(), "an answer past a snapshot")
        released.set()
        wait_for(lambda: all(future.done() for future in pending), "every answer")
        shot = good_snapshot(graph)
    assert shows(shot.image.data, RED)
    assert (shot.placed, shot.pose.position.z) == (True, 0.2)
    # It is not the Go2's camera, so the Go2's lens says nothing about it.
    assert shot.info.k[0] == 0


@contextmanager
def camera_driver(node, message, topic):
    """Publishes `message`, stamped now unless its frame is called frozen, and a camera_info."""
    images = node.create_publisher(type(message), topic, qos_profile_sensor_data)
    infos = node.create_publisher(CameraInfo, "camera_info", 1)
    info = CameraInfo(width=128, height=96, k=[100.0, 0.0, 63.5, 0.0, 100.0, 47.5, 0.0, 0.0, 1.0])

    def publish():
        if message.header.frame_id != "frozen":
            message.header.stamp = node.get_clock().now().to_msg()
        images.publish(message)
        infos.publish(info)

    timer = node.create_timer(0.03, publish)
    yield images
    timer.cancel()


def test_another_nodes_topic_as_the_source():
    raw = Image(width=64, height=48, encoding="bgr8", step=192, data=bytes(RED) * 64 * 48)
    with (
        camera_graph(camera_topic="image_raw", camera_check_period=0) as graph,
        camera_driver(graph.client.node, raw, "image_raw") as images,
    ):
        assert images.get_subscription_count() == 0
        shot = wait_for(lambda: (shot := good_snapshot(graph)).info.k[0] and shot, "the lens")
        assert shows(shot.image.data, BLUE)
        assert (shot.info.k[0], shot.info.k[2], shot.placed) == (50, 31.5, False)
        assert graph.client.node.count_publishers("camera_info") == 1

        raw.header.frame_id = "frozen"
        assert wait_for(lambda: snapshot(graph).error, "an error").startswith("/image_raw: ")
        wait_for(lambda: images.get_subscription_count() == 0, "the topic to be let go")


def test_a_compressed_topic_in_a_namespace_is_an_error_until_it_appears():
    jpeg = picture_file(form="JPEG")
    with camera_graph(namespace="rex", camera_topic="usb/compressed", camera_view=90) as graph:
        wait_for(lambda: "nothing publishes" in health(graph).message, "bad health")
        with camera_driver(graph.client.node, CompressedImage(data=jpeg), "usb/compressed"):
            shot = good_snapshot(graph)
    assert (bytes(shot.image.data), shot.image.header.frame_id) == (jpeg, "rex/camera_optical")
    assert shot.info.k[0] == pytest.approx(32)
