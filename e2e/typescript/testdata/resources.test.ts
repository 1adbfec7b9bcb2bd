// Each @ts-expect-error here is a test too: the compiler fails if the line below it compiles.

import { getVersion } from "@pulumi/kubernetes/utilities.js";
import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Application,
  ApplicationList,
  ApplicationPatch,
  ApplicationSet,
  type ApplicationArgs,
  type ApplicationSetArgs,
  type ApplicationSetSpec,
} from "../../../golden/pulumi/argoproj.io/v1alpha1.js";
import { Archive, Worker } from "../../../golden/pulumi/example.com/v1.js";

const registered = new Map<string, pulumi.runtime.MockResourceArgs>();
const status = { health: { status: "Healthy" } };
await pulumi.runtime.setMocks({
  newResource: (resource) => {
    registered.set(resource.name, resource);
    return { id: resource.name, state: { ...resource.inputs, status } };
  },
  call: ({ inputs }) => inputs,
});

function valueOf<T>(output: pulumi.Output<T>): Promise<T> {
  return new Promise((resolve) => output.apply(resolve));
}

async function sent(resource: pulumi.CustomResource, name: string) {
  await valueOf(resource.id);
  const { type, inputs, id } = registered.get(name)!;
  return { type, inputs, id };
}

const apiVersion = "argoproj.io/v1alpha1";
const kind = "Application";
const token = "kubernetes:argoproj.io/v1alpha1:Application";
const metadata = { name: "shop" };
const spec = { project: "default", destination: { name: "in-cluster" } };

test("status is an Output, and is never sent", async () => {
  const args = { spec, status: { sync: {} }, kind: "Secret" } as never;
  const app = new Application("app", args);
  const inputs = { apiVersion, kind, spec };
  assert.deepEqual(await sent(app, "app"), { type: token, inputs, id: "" });
  assert.equal(
    await valueOf(app.status.apply((s) => s?.health?.status)),
    "Healthy",
  );
  assert.equal(await valueOf(app.operation), undefined);
});

test("a Patch has the kind of its resource", async () => {
  const partial = { source: { path: Promise.resolve("a") } };
  const patch = new ApplicationPatch("patch", { metadata, spec: partial });
  const { type, inputs } = await sent(patch, "patch");
  assert.equal(type, token + "Patch");
  const resolved = { source: { path: "a" } };
  assert.deepEqual(inputs, { apiVersion, kind, metadata, spec: resolved });
});

test("a List completes its items, and sends no status of theirs", async () => {
  const item = { metadata, spec, status } as ApplicationArgs & {
    status: never;
  };
  const items = [item, pulumi.output(item), Promise.resolve(item)];
  const { type, inputs } = await sent(
    new ApplicationList("list", { items }),
    "list",
  );
  assert.equal(type, token + "List");
  const complete = { apiVersion, kind, metadata, spec };
  assert.deepEqual(inputs, {
    apiVersion,
    kind: "ApplicationList",
    items: [complete, complete, complete],
  });
});

test("an open kind sends members that its CRD does not name", async () => {
  const { inputs } = await sent(new Archive("open", { other: 1 }), "open");
  assert.deepEqual(inputs, {
    apiVersion: "example.com/v1",
    kind: "Archive",
    other: 1,
  });
});

test("get reads an object", async () => {
  const app = Application.get("read", "argocd/shop");
  assert.deepEqual(await sent(app, "read"), {
    type: token,
    inputs: {},
    id: "argocd/shop",
  });
  assert.deepEqual(await valueOf(app.status), status);
});

test("isInstance goes by the token", () => {
  const candidates = [
    new Application("a"),
    new ApplicationPatch("b"),
    { __pulumiType: token },
    null,
  ];
  assert.deepEqual(candidates.map(Application.isInstance), [
    true,
    false,
    true,
    false,
  ]);
  assert.equal(Application.__pulumiType, token);
});

test("the provider's version is the installed one, unless one is given", () => {
  const versions: (string | undefined)[] = [];
  const note: pulumi.ResourceTransformation = ({ opts }) =>
    void versions.push(opts.version);
  const resources = [
    new Application("c", { spec }, { transformations: [note] }),
    new Application(
      "d",
      { spec },
      { transformations: [note], version: "4.0.0" },
    ),
  ];
  assert.equal(resources.length, versions.length);
  assert.deepEqual(versions, [getVersion(), "4.0.0"]);
});

export function accepted(
  app: Application,
  args: ApplicationSetArgs,
  whole: ApplicationSetSpec,
): unknown[] {
  const typed: Worker = new Worker("a", { spec: { image: "a", mode: "Fast" } });
  return [
    typed,
    new ApplicationSet("a", args),
    new ApplicationSet("a", { spec: pulumi.output(whole) }),
    new Application("a", { spec: app.spec }),
    new Application("a", { spec: { ...spec, source: app.spec.source } }),
    new Application("a", {
      metadata: { labels: { a: app.metadata.name } },
      spec,
    }),
    new Application("a", {
      spec: {
        ...spec,
        sources: [
          pulumi.output({ repoURL: "r" }),
          { repoURL: app.id, path: "a" },
        ],
      },
    }),
    new Application("a", {
      spec: {
        ...spec,
        source: {
          repoURL: "r",
          helm: { valuesObject: { a: [{ b: app.id }] } },
        },
      },
    }),
    new Application("a", { spec: JSON.parse("{}") }),
  ];
}

export function mistakes(): unknown[] {
  const { output } = pulumi;
  const withStatus = { spec, status: {} };
  const misspelt = {
    ...spec,
    sources: [{ repoURL: "r", helm: { version: "v3", releaseNam: "a" } }],
  };
  const incomplete = { ...spec, sources: [{ path: "a" }] };
  const slow = { image: "a", mode: "Slow" } as const;
  return [
    // @ts-expect-error A status.
    new Application("a", withStatus),
    // @ts-expect-error A status behind an Output.
    new ApplicationPatch("a", { metadata, status: output({}) }),
    // @ts-expect-error A status in a list, behind an Output.
    new ApplicationList("a", { items: output([withStatus]) }),
    // @ts-expect-error A misspelt field at the top.
    new Application("a", { spec, operatoin: {} }),
    // @ts-expect-error A misspelt field at depth.
    new Application("a", { spec: misspelt }),
    // @ts-expect-error A misspelt field behind an Output.
    new Application("a", { spec: output(misspelt) }),
    // @ts-expect-error A misspelt field behind a promise, in a patch.
    new ApplicationPatch("a", { metadata, spec: Promise.resolve(misspelt) }),
    // @ts-expect-error A misspelt field in a list.
    new ApplicationList("a", { items: [output({ spec: misspelt })] }),
    // @ts-expect-error A missing field at depth.
    new Application("a", { spec: incomplete }),
    // @ts-expect-error A missing field behind an Output.
    new Application("a", { spec: output(incomplete) }),
    // @ts-expect-error A wrong enum value.
    new Worker("a", { spec: slow }),
    // @ts-expect-error A wrong enum value behind an Output.
    new Worker("a", { spec: { image: "a", mode: output(slow).mode } }),
    // @ts-expect-error Another kind.
    new Application("a", { kind: "Secret", spec }),
  ];
}
