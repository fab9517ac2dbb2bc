// Loads every entry by `require` and by `import`, and prints what differs, as JSON.

let instances = 0;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct: (Instance, args) => (instances++, new Instance(...args)),
});

const required = [
  require("activation-queue"),
  require("activation-queue/pure"),
  require("activation-queue/scheduler"),
  require("activation-queue/threads"),
];

Promise.all([
  import("activation-queue"),
  import("activation-queue/pure"),
  import("activation-queue/scheduler"),
  import("activation-queue/threads"),
]).then((imported) => {
  const different = imported.flatMap((entry, i) =>
    Object.keys(entry).filter((name) => entry[name] !== required[i][name]),
  );
  const backends = [required, imported].map(([main]) => new main.Activations().backend);
  console.log(JSON.stringify({ different, backends, instances }));
});
