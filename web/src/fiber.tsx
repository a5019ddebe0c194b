"use client";
// A live sheet in a React Three Fiber canvas.
import { type ThreeElements, useFrame, useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useState } from "react";
import type { TatterError } from "./error.ts";
import { type PaperProps, sceneOf, split, useScene } from "./props.ts";
import type { SourceOptions } from "./source.ts";
import { TatterObject } from "./three.ts";

type Placement = Pick<
  ThreeElements["group"],
  "ref" | "position" | "rotation" | "scale" | "visible"
>;

/** Opens scenes one after another, and keeps the last that worked. */
class Holder {
  readonly #show: (object: TatterObject) => void;
  #object?: TatterObject;
  #queue: Promise<unknown> = Promise.resolve();
  #scroll?: number;
  #disposed = false;

  constructor(show: (object: TatterObject) => void) {
    this.#show = show;
  }

  open(source: SourceOptions): Promise<void> {
    return this.#inTurn(() => this.#replace(source));
  }

  change(source: SourceOptions): Promise<void> {
    return this.#inTurn(() => this.#object?.world.load(source) ?? this.#replace(source));
  }

  scroll(scroll: number): void {
    this.#scroll = scroll;
    this.#object?.scroll(scroll);
  }

  dispose(): void {
    this.#disposed = true;
    this.#object?.dispose();
    this.#object = undefined;
  }

  async #replace(source: SourceOptions): Promise<void> {
    const object = await TatterObject.create(source);
    if (this.#disposed) {
      object.dispose();
      return;
    }
    this.#object?.dispose();
    this.#object = object;
    if (this.#scroll !== undefined) object.scroll(this.#scroll);
    this.#show(object);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => undefined);
    return done;
  }
}

/** `scene.turn` adds to `rotation`. With `preset` or `src` it shows cloth and fields too. */
export function PaperMesh(props: PaperProps & Placement) {
  const { ref, position, rotation, scale, visible, ...others } = props;
  const [common, keys] = split(others);
  const scene = sceneOf(common, keys, "paper");
  const [holder, setHolder] = useState<Holder>();
  const [object, setObject] = useState<TatterObject>();
  const { gl, camera, invalidate } = useThree();

  useEffect(() => {
    const made = new Holder(setObject);
    setHolder(made);
    return () => made.dispose();
  }, []);
  const report = useEffectEvent((error?: TatterError) => {
    if (error) (common.onError ?? reportError)(error);
  });
  useScene(holder, object?.world, scene, common, report);

  const { interactive, paused, budget, reducedMotion } = common;
  const wheel = scene.scroll === undefined;
  useEffect(() => {
    if (interactive) return object?.listen(gl.domElement, camera, { wheel });
  }, [object, interactive, wheel, gl, camera]);
  useEffect(() => {
    if (object) Object.assign(object.options, { paused, budget, reducedMotion });
    invalidate();
    return object?.world.on("change", () => invalidate());
  }, [object, paused, budget, reducedMotion, invalidate]);
  useFrame((_, seconds) => {
    if (object?.world.disposed === false && object.update(seconds)) invalidate();
  });

  return (
    <group {...{ ref, position, rotation, scale, visible }}>
      {object && <primitive key={object.uuid} object={object} />}
    </group>
  );
}
