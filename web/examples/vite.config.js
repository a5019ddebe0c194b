const pages = ["index", "element", "device", "react", "three", "fiber"];

export default {
  build: {
    chunkSizeWarningLimit: 1500,
    rollupOptions: { input: pages.map((page) => `${page}.html`) },
  },
};
