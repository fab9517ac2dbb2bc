// Imports the entries named by its arguments, and prints what that changed or read, as JSON.

const read = new Set();

for (const name of ["WebAssembly", "TextDecoder"]) {
  const value = globalThis[name];
  Object.defineProperty(globalThis, name, { get: () => (read.add(name), value) });
}

/** Every property that can be reached from the global object without calling a getter. */
function snapshot() {
  const properties = new Map();
  const names = new Map([[globalThis, "globalThis"]]);
  for (const [object, name] of names) {
    const descriptors = Object.getOwnPropertyDescriptors(object);
    descriptors["[[Prototype]]"] = { value: Object.getPrototypeOf(object) };
    for (const key of Reflect.ownKeys(descriptors)) {
      const { value, get, set } = descriptors[key];
      const path = `${name}.${String(key)}`;
      properties.set(path, [value, get, set]);
      if (Object(value) === value && !names.has(value)) names.set(value, path);
    }
  }
  return properties;
}

async function effectsOf(action) {
  const before = snapshot();
  read.clear();
  await action();
  const after = snapshot();
  const same = (path) =>
    before.get(path)?.every((part, i) => Object.is(part, after.get(path)?.[i]));
  const paths = new Set([...before.keys(), ...after.keys()]);
  return { changed: [...paths].filter((path) => !same(path)), read: [...read] };
}

const effects = await effectsOf(async () => {
  for (const entry of process.argv.slice(2)) await import(entry);
});
console.log(JSON.stringify(effects));
