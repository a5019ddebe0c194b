// One WebGPU device for all of a page's players, so that they compile each shader once.

export interface Lease {
  device: GPUDevice;
  release(): void;
}

let shared: { opening: Promise<GPUDevice | undefined>; users: number } | undefined;

async function open(): Promise<GPUDevice | undefined> {
  const adapter = await (navigator as Partial<Navigator>).gpu?.requestAdapter();
  return adapter?.requestDevice({ label: "Tatter" });
}

/** Undefined without WebGPU. The last release destroys the device. */
export async function leaseDevice(): Promise<Lease | undefined> {
  const share = (shared ??= { opening: open().catch(() => undefined), users: 0 });
  const forget = () => {
    if (shared === share) shared = undefined;
  };
  const first = share.users++ === 0;
  const device = await share.opening;
  if (!device) {
    forget();
    return undefined;
  }
  if (first) void device.lost.then(forget);
  return {
    device,
    release() {
      if (--share.users > 0) return;
      forget();
      device.destroy();
    },
  };
}
