// The worker that draws the robot in its world, and only when something has changed.

import { makeRobot } from "./robots.js";
import { Room } from "./room.js";
import { THREE } from "./three.js";

const FRAME_MS = 1000 / 60;
// Without a graphics card, drawing takes the processor that the robot's own nodes need.
const SOFTWARE = /swiftshader|llvmpipe|software/i;
const SOFTWARE_REST = 4;
// Seconds in which the picture closes most of its gap to the newest reading.
const BODY_LAG = 0.05;
const CAMERA_LAG = 0.35;
const UP = new THREE.Vector3(0, 0, 1);
// An optical frame looks along z with y down, and a three.js camera the other way.
const FROM_OPTICAL = new THREE.Quaternion(1, 0, 0, 0);

const renderer = new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(1, 1), antialias: true });
renderer.shadowMap.enabled = true;
const gl = renderer.getContext();
const card = gl.getExtension("WEBGL_debug_renderer_info");
const inSoftware = SOFTWARE.test(gl.getParameter(card?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
const camera = new THREE.PerspectiveCamera(40, 1, 0.02, 80);
camera.up.copy(UP);

const state = { view: "shoulder", joints: {}, body: [], eye: [], shown: true };
const angles = {};
let robot, room, heading, timer;
let changed = true;
let drawnAt = -Infinity;
let restUntil = 0;

onmessage = ({ data }) => {
  Object.assign(state, data);
  if (data.robot) {
    robot = makeRobot(data.robot);
    room = new Room(robot.size);
    room.scene.add(robot.root);
  }
  if (data.layout) room.furnish(data.layout);
  if (data.ball) room.placeBall(data.ball);
  changed ||= !data.shown;
  const wanted = (changed || state.recording) && state.shown && state.size?.every(Boolean);
  if (wanted) timer ??= setTimeout(draw, restUntil - performance.now());
};

function draw() {
  const began = performance.now();
  // After a rest there is nothing to be smooth with, except on a first frame, which jumps.
  const seconds = heading === undefined ? Infinity : Math.min(began - drawnAt, inSoftware ? 2000 : 50) / 1000;
  changed = Math.max(pose(1 - Math.exp(-seconds / BODY_LAG)), aim(1 - Math.exp(-seconds / CAMERA_LAG))) > 0.002;
  room.follow(robot.root.position, camera.position);
  renderer.render(room.scene, camera);
  // Reading a pixel waits for the drawing, which shows how long it took.
  if (inSoftware) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const picture = renderer.domElement.transferToImageBitmap();
  postMessage(picture, [picture]);
  const spent = Math.min(performance.now() - began, 400);
  restUntil = inSoftware ? performance.now() + spent * SOFTWARE_REST : began + FRAME_MS - 2;
  [timer, drawnAt, state.shown] = [undefined, began, false];
}

/** Moves the model this share of the way to the readings, and returns the gap that is left. */
function pose(share) {
  const gaps = Object.entries(state.joints).map(([name, angle]) => {
    angles[name] = THREE.MathUtils.lerp(angles[name] ?? angle, angle, share);
    robot.joints[name]?.(angles[name]);
    return Math.abs(angle - angles[name]);
  });
  robot.root.visible = state.body.length > 0 && state.view === "shoulder";
  if (!state.body.length) return 0;
  const place = new THREE.Vector3().fromArray(state.body);
  const turn = new THREE.Quaternion().fromArray(state.body, 3).normalize();
  robot.root.position.lerp(place, share);
  robot.root.quaternion.slerp(turn, share);
  robot.keepAboveFloor();
  return Math.max(...gaps, robot.root.position.distanceTo(place), robot.root.quaternion.angleTo(turn));
}

function aim(share) {
  const [width, height, density] = state.size;
  const sharpness = inSoftware ? 1 : Math.min(density, 2);
  // Video encoders need even sizes.
  const pixels = [width, height].map((side) => Math.ceil((side * sharpness) / 2) * 2);
  const canvas = renderer.domElement;
  if (pixels[0] !== canvas.width || pixels[1] !== canvas.height) renderer.setSize(...pixels, false);
  const { position, quaternion } = robot.root;
  // The left side stays level through a flip, when the nose does not.
  const left = new THREE.Vector3(0, 1, 0).applyQuaternion(quaternion);
  const facing = Math.atan2(-left.x, left.y);
  const turned = facing - (heading ?? facing);
  const gap = Math.atan2(Math.sin(turned), Math.cos(turned));
  if (state.body.length) heading = facing - gap * (1 - share);

  if (state.view === "eye") {
    const eye = state.eye.length ? state.eye : (state.mount ?? [robot.size / 2, 0, 0, -0.5, 0.5, -0.5, 0.5]);
    camera.position.fromArray(eye).applyQuaternion(quaternion).add(position);
    camera.quaternion.fromArray(eye, 3).normalize().premultiply(quaternion).multiply(FROM_OPTICAL);
  } else {
    const { around, above, away } = state.orbit;
    const bearing = (heading ?? 0) + around;
    const level = Math.cos(above);
    const back = new THREE.Vector3(-Math.cos(bearing) * level, -Math.sin(bearing) * level, Math.sin(above));
    const target = new THREE.Vector3(position.x, position.y, robot.height * 0.7);
    camera.position.copy(target).addScaledVector(back, robot.size * 3.1 * away * Math.max(1, height / width));
    camera.lookAt(target);
  }
  Object.assign(camera, { aspect: width / height, fov: state.view === "eye" ? 58 : 40 });
  camera.updateProjectionMatrix();
  return Math.abs(gap * (1 - share));
}
