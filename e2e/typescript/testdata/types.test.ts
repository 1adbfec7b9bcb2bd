// Each @ts-expect-error here is a test too: the compiler fails if the line below it compiles.

import type { KubernetesObject } from "@kubernetes/client-node";
import { ApiObject, Testing } from "cdk8s";
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Application,
  type ApplicationInput,
  type ApplicationPatch,
  type HealthStatusCode,
} from "../../../golden/typescript/argoproj.io/v1alpha1.js";
import { Worker } from "../../../golden/typescript/example.com/v1.js";

const metadata = { name: "shop", namespace: "argocd" };
const spec = { project: "default", destination: { name: "in-cluster" } };
const header = {
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Application",
} as const;

test("a manifest is an Input as it stands", () => {
  const manifest: ApplicationInput = { ...header, metadata, spec };
  const made = Application.input({ metadata, spec });
  assert.equal(JSON.stringify(made), JSON.stringify(manifest));
});

test("nothing in the fields replaces the kind", () => {
  const fields = { metadata, kind: "Secret" };
  assert.deepEqual(Application.patch(fields), { ...header, metadata });
});

test("is goes by apiVersion and kind", () => {
  const replies: KubernetesObject[] = [header, { kind: "Application" }, {}];
  const applications = replies.filter((reply) => Application.is(reply));
  assert.deepEqual(
    applications.map((app) => app.status?.health),
    [undefined],
  );
  assert.deepEqual([null, undefined, 1, "Application"].map(Application.is), [
    false,
    false,
    false,
    false,
  ]);
});

test("cdk8s synthesizes an Input unchanged", () => {
  const helm = { valuesObject: { b: [1, { a: "" }], a: false } };
  const shop = Application.input({
    metadata: { ...metadata, labels: { team: "a" }, finalizers: ["a/b"] },
    spec: { ...spec, source: { repoURL: "r", helm }, syncPolicy: {} },
  });
  const chart = Testing.chart();
  assert.equal(new ApiObject(chart, "shop", shop).name, "shop");
  assert.deepEqual(Testing.synth(chart), [shop]);
});

export function mistakes(app: Application, worker: Worker): unknown[] {
  const withStatus = { metadata, spec, status: {} };
  const misspelt = { repoURL: "r", helm: { releaseNam: "a" } };
  // @ts-expect-error Status is read-only.
  app.status = {};
  // @ts-expect-error So are its parts.
  app.status!.health!.status = "Healthy";
  // @ts-expect-error So is the server's metadata.
  app.metadata.uid = "a";
  // @ts-expect-error So is what an override makes output-only.
  worker.spec.assignedNode = "a";
  worker.spec.image = "a";
  return [
    "A value that a later Argo CD may have" satisfies HealthStatusCode,
    // @ts-expect-error An object has a status.
    app satisfies ApplicationInput,
    // @ts-expect-error The same goes for a patch.
    app satisfies ApplicationPatch,
    // @ts-expect-error A status from a variable.
    Application.input(withStatus),
    // @ts-expect-error A status from a variable, in a patch.
    Application.patch(withStatus),
    // @ts-expect-error A patch has to name its object.
    Application.patch({ metadata: {} }),
    // @ts-expect-error A misspelt field.
    Application.input({ metadata, spec: { ...spec, source: misspelt } }),
    // @ts-expect-error A missing field.
    Application.input({ metadata, spec: { ...spec, sources: [{}] } }),
    // @ts-expect-error A wrong enum value.
    Worker.input({ metadata, spec: { image: "a", mode: "Slow" } }),
    // @ts-expect-error A patch's list item needs its key.
    Worker.patch({ metadata, spec: { ports: [{ number: 80 }] } }),
    // @ts-expect-error An output-only field at depth.
    Worker.patch({ metadata, spec: { ports: [{ name: "a", allocated: 1 }] } }),
  ];
}
