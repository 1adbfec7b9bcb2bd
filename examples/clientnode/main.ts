// Creates an Application with @kubernetes/client-node, changes one field of it by
// server-side apply, and reads it back. It uses the current context of your kubeconfig.

import {
  KubeConfig,
  KubernetesObjectApi,
  PatchStrategy,
} from "@kubernetes/client-node";

import { Application } from "../../golden/typescript/argoproj.io/v1alpha1.js";

const config = new KubeConfig();
config.loadFromDefault();
const api = KubernetesObjectApi.makeApiClient(config);

const metadata = { name: "shop", namespace: "argocd" };

const shop = Application.input({
  metadata,
  spec: {
    project: "default",
    source: { repoURL: "https://git.example.com/shop.git", path: "deploy" },
    destination: { name: "in-cluster", namespace: "shop" },
  },
});
await api.create(shop);

const release = Application.patch({
  metadata,
  spec: { source: { targetRevision: "v2.0.0" } },
});
const fieldManager = "release-bot";
const force = false;
await api.patch(
  release,
  undefined,
  undefined,
  fieldManager,
  force,
  PatchStrategy.ServerSideApply,
);

const reply = await api.read({
  apiVersion: Application.apiVersion,
  kind: Application.kind,
  metadata,
});
if (Application.is(reply)) {
  const { path, targetRevision } = reply.spec.source ?? {};
  const health = reply.status?.health?.status ?? "not reported";
  console.log(`${path} at ${targetRevision}; health: ${health}`);
}
