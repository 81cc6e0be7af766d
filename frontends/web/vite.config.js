export default {
  // Relative addresses let dist/ be served from any folder of any host.
  base: "./",
  // The package is linked from beside this folder, and not installed inside it.
  server: { fs: { allow: [".", "../javascript/dist"] } },
};
