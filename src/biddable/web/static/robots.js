// Our own sketches of the robots, in metres: x is forward, y left and z up.

import { THREE } from "./three.js";

const paint = (color, shininess = 30) => new THREE.MeshPhongMaterial({ color, shininess, specular: 0x222222 });
const SILVER = paint(0xc9ced6);
const STEEL = paint(0x8b93a0);
const DARK = paint(0x23272e);
const CREAM = paint(0xf6efdd);
const ORANGE = paint(0xff8a1f);
const LIGHT = new THREE.MeshBasicMaterial({ color: 0x4fd1b5 });

function part(parent, geometry, material, place = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...place);
  mesh.castShadow = true;
  parent.add(mesh);
  return mesh;
}

/** A box with its edges rounded to `radius`. */
function block(x, y, z, radius) {
  const geometry = new THREE.SphereGeometry(radius, 24, 17, Math.PI / 24);
  const points = geometry.attributes.position;
  for (let i = 0; i < points.count; i++) {
    const point = [points.getX(i), points.getY(i), points.getZ(i)];
    const pushed = [x, y, z].map((side, axis) => point[axis] + Math.sign(point[axis]) * (side / 2 - radius));
    points.setXYZ(i, ...pushed);
  }
  return geometry;
}

const ball = (radius) => new THREE.SphereGeometry(radius, 16, 12);
const discY = (radius, thickness) => new THREE.CylinderGeometry(radius, radius, thickness, 24);
const discX = (radius, thickness) => discY(radius, thickness).rotateZ(Math.PI / 2);
/** Hangs from its joint. */
const bone = (top, bottom, length) =>
  new THREE.CylinderGeometry(top, bottom, length, 14).rotateX(Math.PI / 2).translate(0, 0, -length / 2);

class Robot {
  root = new THREE.Group();
  trunk = new THREE.Group();
  // By the names on joint_states, each a function that takes the angle.
  joints = {};
  feet = [];

  constructor(size, height) {
    Object.assign(this, { size, height });
    this.root.add(this.trunk);
  }

  /** A joint that is drawn turned by `angleOf` its reading. */
  joint(parent, name, axis, place, angleOf = (reading) => reading) {
    const link = new THREE.Group();
    link.position.set(...place);
    parent.add(link);
    this.joints[name] = (reading) => (link.rotation[axis] = angleOf(reading));
    return link;
  }

  /** A sketch's legs are not quite the robot's, and feet should not sink for that. */
  keepAboveFloor() {
    this.trunk.position.set(0, 0, 0);
    const lowest = Math.min(0, ...this.feet.map((foot) => foot.getWorldPosition(new THREE.Vector3()).z - this.sole));
    this.trunk.position.set(0, 0, -lowest).applyQuaternion(this.root.quaternion.clone().invert());
  }
}

function go2() {
  const robot = new Robot(0.7, 0.4);
  const { trunk } = robot;
  robot.sole = 0.022;
  part(trunk, block(0.33, 0.19, 0.125, 0.04), SILVER);
  part(trunk, block(0.53, 0.1, 0.105, 0.035), SILVER, [0.005, 0, 0.008]);
  part(trunk, block(0.26, 0.09, 0.02, 0.01), DARK, [-0.01, 0, 0.058]);
  part(trunk, block(0.15, 0.196, 0.06, 0.014), STEEL, [0, 0, -0.005]);
  part(trunk, block(0.12, 0.115, 0.115, 0.04), SILVER, [0.275, 0, 0.018]);
  part(trunk, block(0.03, 0.06, 0.075, 0.014), DARK, [0.324, 0, 0.022]);
  part(trunk, discX(0.009, 0.004), LIGHT, [0.339, 0, 0.04]);
  part(trunk, ball(0.036), DARK, [0.292, 0, -0.055]);
  part(trunk, block(0.05, 0.012, 0.006, 0.003), LIGHT, [0.27, 0, 0.075]);
  for (const [leg, front, left] of [["FR", 1, -1], ["FL", 1, 1], ["RR", -1, -1], ["RL", -1, 1]]) {
    const hip = robot.joint(trunk, `${leg}_hip_joint`, "x", [front * 0.1934, left * 0.0465, 0]);
    part(hip, discY(0.046, 0.075), DARK, [0, left * 0.035, 0]);
    const thigh = robot.joint(hip, `${leg}_thigh_joint`, "y", [0, left * 0.0955, 0]);
    part(thigh, discY(0.05, 0.045), SILVER);
    part(thigh, discY(0.03, 0.05), STEEL);
    part(thigh, bone(0.044, 0.021, 0.213).scale(1, 0.55, 1), SILVER);
    const calf = robot.joint(thigh, `${leg}_calf_joint`, "y", [0, 0, -0.213]);
    part(calf, discY(0.022, 0.032), STEEL);
    part(calf, bone(0.016, 0.01, 0.213), STEEL);
    robot.feet.push(part(calf, ball(0.022), DARK, [0, 0, -0.213]));
  }
  return robot;
}

function duck() {
  const robot = new Robot(0.26, 0.22);
  const { trunk } = robot;
  robot.sole = 0.005;
  part(trunk, block(0.098, 0.078, 0.058, 0.026), CREAM, [-0.006, 0, 0.004]);
  part(trunk, block(0.04, 0.036, 0.013, 0.006), CREAM, [-0.058, 0, 0.026]).rotation.y = 0.6;
  // Readings are counted from the home pose, where the right leg's are the left's negated.
  for (const [side, left] of [["left", 1], ["right", -1]]) {
    part(trunk, block(0.055, 0.012, 0.032, 0.006), ORANGE, [-0.012, left * 0.037, 0.008]).rotation.y = 0.2;
    const yaw = robot.joint(trunk, `${side}_hip_yaw`, "z", [0, left * 0.03, -0.025]);
    const roll = robot.joint(yaw, `${side}_hip_roll`, "x", [0, 0, 0], (q) => q + left * 0.0873);
    const thigh = robot.joint(roll, `${side}_hip_pitch`, "y", [0, 0, 0], (q) => left * q + 0.4579 + 0.55);
    part(thigh, discY(0.013, 0.024), DARK);
    part(thigh, block(0.022, 0.018, 0.056, 0.008), CREAM, [0, 0, -0.024]);
    const shin = robot.joint(thigh, `${side}_knee`, "y", [0, 0, -0.05], (q) => -left * q - 1.1);
    part(shin, discY(0.0105, 0.022), DARK);
    part(shin, bone(0.007, 0.006, 0.05), STEEL);
    const foot = robot.joint(shin, `${side}_ankle`, "y", [0, 0, -0.05], (q) => left * q - 0.453 + 0.55);
    part(foot, discY(0.008, 0.018), DARK, [0, 0, 0.002]);
    robot.feet.push(part(foot, block(0.056, 0.036, 0.01, 0.005), ORANGE, [0.01, 0, -0.005]));
  }
  const neck = robot.joint(trunk, "neck_pitch", "y", [0.016, 0, 0.026], (q) => q - 0.3491);
  part(neck, bone(0.009, 0.011, 0.05), DARK, [0, 0, 0.05]);
  const turn = robot.joint(neck, "head_yaw", "z", [0, 0, 0.05]);
  const nod = robot.joint(turn, "head_pitch", "y", [0, 0, 0], (q) => q - 0.3491);
  const head = robot.joint(nod, "head_roll", "x", [0, 0, 0]);
  part(head, block(0.084, 0.074, 0.054, 0.024), CREAM, [0.004, 0, 0.022]);
  part(head, block(0.05, 0.056, 0.01, 0.005), ORANGE, [0.05, 0, 0.008]);
  part(head, discX(0.0135, 0.01), DARK, [0.044, 0, 0.029]);
  part(head, discX(0.005, 0.011), LIGHT, [0.044, 0, 0.029]);
  part(head, discY(0.008, 0.075), DARK, [0.012, 0, 0.026]);
  const jaw = robot.joint(head, "mouth", "y", [0.02, 0, 0]);
  part(jaw, block(0.05, 0.05, 0.007, 0.0035), ORANGE, [0.026, 0, 0]);
  return robot;
}

/** For a robot that has no sketch here: where it is, and which way it faces. */
function marker() {
  const robot = new Robot(0.6, 0.3);
  part(robot.trunk, block(0.45, 0.22, 0.14, 0.05), SILVER);
  part(robot.trunk, discX(0.035, 0.02), LIGHT, [0.225, 0, 0]);
  return robot;
}

export const makeRobot = (name) => ({ go2, duck })[name]?.() ?? marker();
