// The floor and the light, and whatever a simulator says stands there. z is up.

import { THREE } from "./three.js";

const AIR = 0x1a222e;
const FLOOR = "#3a4657";
const LINE = "#56667d";
const TILES = 120;

const paint = (rgb) => new THREE.MeshLambertMaterial({ color: `rgb(${rgb.join()})` });

export class Room {
  scene = new THREE.Scene();
  #things = new THREE.Group();
  #sun = new THREE.DirectionalLight(0xfff4e6, 2.1);
  #walls = [];
  #ball;

  /** `size` is the robot's, in metres. A tile is half a metre, or a fifth for a small robot. */
  constructor(size) {
    this.size = size;
    this.scene.background = new THREE.Color(AIR);
    this.scene.fog = new THREE.Fog(AIR, size * 4, size * 20);
    const sky = new THREE.HemisphereLight(0xe6eeff, 0x59616e, 1.7);
    sky.position.set(0, 0, 1);
    const reach = size * 2;
    this.#sun.castShadow = true;
    this.#sun.shadow.radius = 3;
    Object.assign(this.#sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0.1, far: size * 16 });
    this.scene.add(sky, this.#sun, this.#sun.target, this.#things, floor(size > 0.5 ? 0.5 : 0.2));
  }

  furnish({ solids }) {
    for (const thing of this.#things.children) thing.geometry.dispose();
    this.#things.clear();
    this.#walls = [];
    for (const { shape, role, x, y, yaw, length, width, height, rgb } of solids) {
      const geometry =
        shape === "box"
          ? new THREE.BoxGeometry(length, width, height)
          : new THREE.CylinderGeometry(length / 2, length / 2, height, 32).rotateX(Math.PI / 2);
      const mesh = new THREE.Mesh(geometry, paint(role === "wall" ? [84, 98, 120] : rgb));
      mesh.position.set(x, y, height / 2);
      mesh.rotation.z = yaw;
      this.#things.add(mesh);
      if (role === "wall") this.#walls.push(mesh);
    }
  }

  placeBall({ x, y, radius, rgb }) {
    if (!this.#ball) {
      this.#ball = new THREE.Mesh(new THREE.SphereGeometry(radius, 24, 16), paint(rgb));
      this.#ball.castShadow = true;
      this.scene.add(this.#ball);
    }
    this.#ball.position.set(x, y, radius);
  }

  /** Keeps the shadow under the robot, and takes away any wall that the viewer is behind. */
  follow(robot, viewer) {
    this.#sun.target.position.set(robot.x, robot.y, 0);
    this.#sun.position.set(-1.5, 3, 7).multiplyScalar(this.size).add(this.#sun.target.position);
    for (const wall of this.#walls) {
      const { x, y } = wall.position;
      wall.visible = x * viewer.x + y * viewer.y < (x * x + y * y) * 0.95;
    }
  }
}

function floor(tile) {
  const pen = new OffscreenCanvas(256, 256).getContext("2d");
  pen.fillStyle = LINE;
  pen.fillRect(0, 0, 256, 256);
  pen.fillStyle = FLOOR;
  pen.fillRect(2, 2, 252, 252);
  const map = new THREE.CanvasTexture(pen.canvas);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
  map.repeat.set(TILES, TILES);
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(TILES * tile, TILES * tile), new THREE.MeshLambertMaterial({ map }));
  mesh.receiveShadow = true;
  return mesh;
}
