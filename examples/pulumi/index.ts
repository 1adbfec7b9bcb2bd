// A Pulumi program: a Helm chart as an Application, a change to a project that
// someone else manages, and ten ApplicationSets.

import * as pulumi from "@pulumi/pulumi";

import {
  Application,
  AppProjectPatch,
} from "../../golden/pulumi/argoproj.io/v1alpha1.js";
import "./sets.js";

const charts = "https://charts.example.com";
const version = new pulumi.Config().get("version") ?? "1.4.0";

const project = new AppProjectPatch("allow-charts", {
  metadata: {
    name: "default",
    namespace: "argocd",
    // Another manager may own the list, and then only a forced apply changes it.
    annotations: { "pulumi.com/patchForce": "true" },
  },
  spec: { sourceRepos: [charts, "https://git.example.com/*"] },
});

const shop = new Application("shop", {
  metadata: {
    name: "shop",
    namespace: "argocd",
    annotations: {
      "pulumi.com/waitFor": "jsonpath={.status.health.status}=Healthy",
    },
  },
  spec: {
    project: project.metadata.name,
    source: {
      repoURL: charts,
      chart: "shop",
      targetRevision: version,
      helm: {
        valuesObject: {
          replicas: 2,
          banner: pulumi.interpolate`Shop in ${project.metadata.name}`,
        },
      },
    },
    destination: { name: "in-cluster", namespace: "shop" },
    syncPolicy: { automated: { prune: true } },
  },
});

export const health = shop.status.apply((status) => status?.health?.status);
