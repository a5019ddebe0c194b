import { Tatter } from "tatter";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
if (!device) throw new Error("this example needs WebGPU");
const format = navigator.gpu.getPreferredCanvasFormat();
const context = canvas.getContext("webgpu") as GPUCanvasContext;
context.configure({ device, format });

const tatter = new Tatter(device, format);
await tatter.initialize("pinned-sheet");

const phases = {
  pointerdown: "down",
  pointermove: "move",
  pointerup: "up",
  pointerleave: "leave",
} as const;
for (const type of Object.keys(phases) as (keyof typeof phases)[]) {
  canvas.addEventListener(type, ({ pointerId, offsetX, offsetY, timeStamp }) => {
    tatter.pointer(pointerId, phases[type], offsetX, offsetY, timeStamp);
  });
}

for (let last = performance.now(); ;) {
  const now = await new Promise<number>(requestAnimationFrame);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  tatter.setSize(canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight);
  tatter.update(Math.max(0, now - last) / 1000, now);
  last = now;
  const encoder = device.createCommandEncoder();
  tatter.encode(encoder, context.getCurrentTexture().createView());
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
}
