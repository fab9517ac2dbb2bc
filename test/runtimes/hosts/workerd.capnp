using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "scenario",
    worker = (
      compatibilityDate = "2026-12-01",
      modules = [
        (name = "workerd.js", esModule = embed "../bundled/workerd.js"),
        (name = "kernel.wasm", wasm = embed "../bundled/kernel.wasm"),
      ],
    ),
  )],
);
