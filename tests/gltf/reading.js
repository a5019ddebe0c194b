// Plays a .glb file with three.js, and reads OBJ files to compare it with.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { AnimationMixer, LoopOnce, Texture, Triangle, Vector2, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// Node has no images, so textures are decoded here.
const decoder = (parser) => ({
  name: "pngjs",
  async loadTexture(index) {
    const { bufferView } = parser.json.images[parser.json.textures[index].source];
    const bytes = await parser.getDependency("bufferView", bufferView);
    return new Texture(PNG.sync.read(Buffer.from(bytes)));
  },
});

export async function loadClip(bytes) {
  const loader = new GLTFLoader().register(decoder);
  const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const mixer = new AnimationMixer(gltf.scene);
  const actions = gltf.animations.map((clip) => mixer.clipAction(clip).setLoop(LoopOnce));
  // The meshes that are shown at this time.
  const at = (time) => {
    for (const action of actions) action.reset().play().clampWhenFinished = true;
    mixer.setTime(time);
    gltf.scene.updateMatrixWorld();
    const shown = [];
    gltf.scene.traverse((node) => {
      if (node.isMesh && node.matrixWorld.determinant() > 0) shown.push(node);
    });
    return shown;
  };
  return { ...gltf, at };
}

// Those with any area. Each has its mesh, and its corners' indices and texture coordinates.
export function trianglesOf(meshes) {
  return meshes.flatMap((mesh) => {
    const { index, attributes } = mesh.geometry;
    const points = Array.from({ length: attributes.position.count }, (_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())),
    );
    const all = [];
    for (let i = 0; i < index.count; i += 3) {
      const corners = [0, 1, 2].map((k) => index.getX(i + k));
      const triangle = new Triangle(...corners.map((k) => points[k]));
      const uvs = attributes.uv && corners.map((k) => new Vector2().fromBufferAttribute(attributes.uv, k));
      if (triangle.getArea() > 1e-8) all.push(Object.assign(triangle, { mesh, corners, uvs }));
    }
    return all;
  });
}

export function normalOf({ geometry, morphTargetInfluences = [] }, vertex) {
  const normal = new Vector3().fromBufferAttribute(geometry.attributes.normal, vertex);
  morphTargetInfluences.forEach((weight, i) => {
    const move = new Vector3().fromBufferAttribute(geometry.morphAttributes.normal[i], vertex);
    normal.addScaledVector(move, weight);
  });
  return normal.normalize();
}

// Red, green, blue and alpha, from 0 to 255.
export function texelAt({ image, matrix }, uv) {
  const { x, y } = uv.clone().applyMatrix3(matrix);
  const place = (share, count) => Math.min(Math.floor((share - Math.floor(share)) * count), count - 1);
  const first = 4 * (place(y, image.height) * image.width + place(x, image.width));
  return [...image.data.subarray(first, first + 4)];
}

// In metres.
export function readObj(file) {
  const text = readFileSync(file, "utf8");
  const unit = Number(/unit of length: (\S+)/.exec(text)?.[1] ?? 1);
  const rows = (key) => [...text.matchAll(new RegExp(`^${key} (.*)`, "gm"))].map((row) => row[1].split(" "));
  const points = rows("v").map((row) => new Vector3(...row.map(Number)).multiplyScalar(unit));
  const uvs = rows("vt").map(([u, v]) => new Vector2(Number(u), 1 - v));
  const triangles = rows("f").map((row) => new Triangle(...row.map((corner) => points[parseInt(corner) - 1])));
  return { points, uvs, triangles };
}

// Returns a function that lists the triangles within `reach` of a point.
export function finder(triangles, reach) {
  const side = 5e-3;
  const cell = (length) => Math.floor(length / side);
  const key = (x, y, z) => (x * 2048 + y) * 2048 + z;
  const cells = new Map();
  for (const triangle of triangles) {
    const [xs, ys, zs] = ["x", "y", "z"].map((axis) => {
      const values = [triangle.a[axis], triangle.b[axis], triangle.c[axis]];
      return [cell(Math.min(...values) - reach), cell(Math.max(...values) + reach)];
    });
    for (let x = xs[0]; x <= xs[1]; ++x)
      for (let y = ys[0]; y <= ys[1]; ++y)
        for (let z = zs[0]; z <= zs[1]; ++z)
          cells.get(key(x, y, z))?.push(triangle) ?? cells.set(key(x, y, z), [triangle]);
  }
  const nearest = new Vector3();
  return function* (point) {
    for (const triangle of cells.get(key(cell(point.x), cell(point.y), cell(point.z))) ?? []) {
      if (triangle.closestPointToPoint(point, nearest).distanceTo(point) < reach) yield triangle;
    }
  };
}
