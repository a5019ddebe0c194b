import { Canvas } from "@react-three/fiber";
import { createRoot } from "react-dom/client";
import { PaperMesh } from "tatter/fiber";

createRoot(document.getElementById("root") as HTMLElement).render(
  <Canvas camera={{ position: [0, 0, 3], fov: 40 }} frameloop="demand">
    <hemisphereLight args={[0xffffff, 0x444444, 1]} />
    <directionalLight position={[2, 3, 4]} intensity={2} />
    <PaperMesh
      preset="vintage-note"
      play={false}
      scene={{ turn: 15 }}
      rotation={[0, 0, 0.1]}
      interactive
      onReady={(world) => Object.assign(window, { world })}
    />
  </Canvas>,
);
