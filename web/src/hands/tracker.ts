// The camera and MediaPipe. Its files come from the page's own server, and no picture leaves it.
import type { FaceMesh } from "@mediapipe/face_mesh";
import type { Hands, NormalizedLandmarkList } from "@mediapipe/hands";
import type { Landmark } from "./pose.ts";
import type { Frame } from "./recognize.ts";

export interface TrackerOptions {
  /** Serves the npm packages `@mediapipe/hands` and `@mediapipe/face_mesh` as `hands/` and `face_mesh/`. */
  readonly models: string | URL;
  /** Watch the mouth too, to blow. True by default. */
  readonly mouth?: boolean;
}

/** Its message can be shown as it is. */
export class HandsError extends Error {
  override name = "HandsError";
}

// The packages are classic scripts, which leave their classes here.
const loaded = globalThis as { Hands?: typeof Hands; FaceMesh?: typeof FaceMesh };

const cameraFaults: Partial<Record<string, string>> = {
  NotFoundError: "There is no camera.",
  NotAllowedError: "The page may not use the camera.",
  NotReadableError: "The camera is in use, or cannot be read.",
};

async function openCamera(): Promise<MediaStream> {
  try {
    if (!isSecureContext) throw new HandsError("A camera needs HTTPS or localhost.");
    return await navigator.mediaDevices.getUserMedia({
      video: { width: 640, height: 480, facingMode: "user" },
    });
  } catch (cause) {
    const { name, message } = cause as Error;
    const fault = cause instanceof HandsError ? message : cameraFaults[name];
    throw new HandsError(`${fault ?? `The camera failed (${message}).`} The pointer still works.`, {
      cause,
    });
  }
}

async function load<Solution>(
  models: string | URL,
  name: string,
  find: () => (new (config: { locateFile: (file: string) => string }) => Solution) | undefined,
): Promise<Solution> {
  const folder = new URL(`${String(models).replace(/\/?$/, "/")}${name}/`, document.baseURI);
  const locateFile = (file: string): string => new URL(file, folder).href;
  const script = Object.assign(document.createElement("script"), { src: locateFile(`${name}.js`) });
  if (!find()) {
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
  }
  const Found = find();
  if (!Found) throw new HandsError(`The tracker is not at ${script.src}. The pointer still works.`);
  return new Found({ locateFile });
}

export class Tracker {
  /** What the camera sees, unmirrored, for a page that wants to show it. */
  readonly video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
  });
  readonly #stream: MediaStream;
  readonly #solutions: (Hands | FaceMesh)[] = [];
  #hands: Landmark[][] = [];
  #face: Landmark[] | undefined;

  private constructor(stream: MediaStream) {
    this.#stream = this.video.srcObject = stream;
  }

  /** Asks for the camera before it loads anything. Rejects with a HandsError. */
  static async open(options: TrackerOptions): Promise<Tracker> {
    const tracker = new Tracker(await openCamera());
    try {
      await tracker.#start(options);
    } catch (cause) {
      await tracker.close();
      if (cause instanceof HandsError) throw cause;
      throw new HandsError(
        `The tracker did not start (${String(cause)}). The pointer still works.`,
        { cause },
      );
    }
    return tracker;
  }

  /** The picture's width over its height. */
  get aspect(): number {
    return this.video.videoWidth / this.video.videoHeight;
  }

  /** The landmarks in the newest picture. */
  async read(): Promise<Frame> {
    if (!this.#stream.active) throw new HandsError("The camera has gone. The pointer still works.");
    const time = performance.now() / 1000;
    for (const solution of this.#solutions) await solution.send({ image: this.video });
    return { time, hands: this.#hands, face: this.#face };
  }

  /** Not while a read is under way. */
  async close(): Promise<void> {
    for (const track of this.#stream.getTracks()) track.stop();
    await Promise.allSettled(this.#solutions.splice(0).map((solution) => solution.close()));
  }

  // One after the other: while they load, the two share a global variable.
  async #start({ models, mouth = true }: TrackerOptions): Promise<void> {
    await this.video.play();
    const hands = await load(models, "hands", () => loaded.Hands);
    this.#solutions.push(hands);
    hands.setOptions({ maxNumHands: 2, modelComplexity: 1 });
    // Despite their types, both leave the list out when they find nothing.
    hands.onResults((found: { multiHandLandmarks?: NormalizedLandmarkList[] }) => {
      this.#hands = this.#mirrored(found.multiHandLandmarks);
    });
    await hands.initialize();
    if (!mouth) return;
    const face = await load(models, "face_mesh", () => loaded.FaceMesh);
    this.#solutions.push(face);
    face.setOptions({ maxNumFaces: 1 });
    face.onResults((found: { multiFaceLandmarks?: NormalizedLandmarkList[] }) => {
      this.#face = this.#mirrored(found.multiFaceLandmarks)[0];
    });
    await face.initialize();
  }

  // MediaPipe gives x and z in widths of the picture, and y in heights.
  #mirrored(lists: NormalizedLandmarkList[] = []): Landmark[][] {
    const { aspect } = this;
    return lists.map((marks) =>
      marks.map(({ x, y, z }) => ({ x: (1 - x) * aspect, y, z: z * aspect })),
    );
  }
}
