// Runs the module that its argument names, with mocks in place of Pulumi's engine. It prints a
// line of JSON for each resource that the module registers, and for each Input that it exports.

import * as pulumi from "@pulumi/pulumi";
import { pathToFileURL } from "node:url";

await pulumi.runtime.setMocks({
  newResource: ({ type, name, inputs }) => {
    console.log(JSON.stringify({ token: type, name, object: inputs }));
    return { id: name, state: inputs };
  },
  call: ({ inputs }) => inputs,
});

const path = pathToFileURL(process.argv[2] ?? "").href;
const loaded: { default?: object } = await import(path);
// A CommonJS module has its exports under "default".
const exported = loaded.default ?? loaded;
for (const [name, object] of Object.entries(exported)) {
  if (
    !pulumi.Resource.isInstance(object) &&
    !pulumi.Output.isInstance(object)
  ) {
    console.log(JSON.stringify({ name, object }));
  }
}
