import { TatterObject } from "tatter/three";
import { DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new PerspectiveCamera(40);
camera.position.z = 3;
const sun = new DirectionalLight(0xffffff, 2);
sun.position.set(2, 3, 4);

const sheet = await TatterObject.create("pinned-sheet");
sheet.rotation.y = 0.3;
sheet.listen(canvas, camera);
const scene = new Scene().add(sheet, sun, new HemisphereLight(0xffffff, 0x444444, 1));

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let last = 0;
renderer.setAnimationLoop((now) => {
  sheet.update((now - last) / 1000);
  last = now;
  renderer.render(scene, camera);
});

// For the console.
Object.assign(window, { world: sheet.world, sheet, camera });
