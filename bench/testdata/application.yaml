# An Application as a controller leaves it after a few syncs. NAME differs for each copy.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: NAME
  namespace: argocd
  uid: 6f1c2a52-8d0e-4c57-9a44-NAME
  resourceVersion: "48211937"
  generation: 212
  creationTimestamp: "2026-03-02T09:14:07Z"
  labels: {app.kubernetes.io/part-of: shop, team: checkout, stage: production}
  annotations: {notifications.argoproj.io/subscribe.on-sync-failed.slack: checkout-alerts}
  finalizers: [resources-finalizer.argocd.argoproj.io]
  managedFields:
  - manager: platform
    operation: Apply
    apiVersion: argoproj.io/v1alpha1
    time: "2026-11-20T16:40:51Z"
    fieldsType: FieldsV1
    fieldsV1: {"f:spec": {"f:destination": {"f:namespace": {}, "f:server": {}}, "f:project": {}, "f:source": {"f:path": {}, "f:repoURL": {}}}}
spec:
  project: checkout
  destination: &destination {server: "https://kubernetes.default.svc", namespace: NAME}
  source: &source
    repoURL: https://git.example.com/checkout/NAME.git
    path: deploy/chart
    targetRevision: main
    helm:
      releaseName: NAME
      valueFiles: [values.yaml, values-production.yaml]
      parameters: [{name: image.tag, value: 1.42.0-NAME}, {name: replicaCount, value: "3"}]
      valuesObject: {ingress: {enabled: true, host: NAME.example.com}}
  ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
    retry: &retry {limit: 5, backoff: {duration: 5s, factor: 2, maxDuration: 3m}}
status:
  controllerNamespace: argocd
  reconciledAt: "2026-11-21T08:02:13Z"
  sourceType: Helm
  health: {status: Healthy, lastTransitionTime: "2026-11-20T16:42:30Z"}
  summary: {images: ["registry.example.com/checkout/NAME:1.42.0"], externalURLs: ["https://NAME.example.com/"]}
  sync: {status: Synced, revision: &revision 9c1d7e0b6a3f48f2b5d4c8e1a7f0NAME, comparedTo: {source: *source, destination: *destination}}
  resources:
  - {version: v1, kind: ConfigMap, namespace: NAME, name: NAME-config, status: Synced}
  - {version: v1, kind: ServiceAccount, namespace: NAME, name: NAME, status: Synced}
  - {version: v1, kind: Service, namespace: NAME, name: NAME, status: Synced, health: {status: Healthy}}
  - {group: apps, version: v1, kind: Deployment, namespace: NAME, name: NAME, status: Synced, health: {status: Healthy}}
  - {group: autoscaling, version: v2, kind: HorizontalPodAutoscaler, namespace: NAME, name: NAME, status: Synced, health: {status: Healthy}}
  - {group: networking.k8s.io, version: v1, kind: Ingress, namespace: NAME, name: NAME, status: Synced, health: {status: Healthy}}
  history:
  - {id: 41, revision: 1b7f3c9d2e5a40c8a6f1d3b7e9c2NAME, deployStartedAt: "2026-11-12T10:01:02Z", deployedAt: "2026-11-12T10:01:09Z", initiatedBy: {automated: true}, source: *source}
  - {id: 42, revision: 5e2a8d4c7b1f49e3c0a9f6d2b8e4NAME, deployStartedAt: "2026-11-17T13:20:40Z", deployedAt: "2026-11-17T13:20:46Z", initiatedBy: {automated: true}, source: *source}
  - {id: 43, revision: *revision, deployStartedAt: "2026-11-20T16:41:55Z", deployedAt: "2026-11-20T16:42:03Z", initiatedBy: {automated: true}, source: *source}
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-11-20T16:41:55Z"
    finishedAt: "2026-11-20T16:42:03Z"
    operation: {initiatedBy: {automated: true}, retry: *retry, sync: {prune: true, revision: *revision, syncOptions: [CreateNamespace=true, ServerSideApply=true]}}
    syncResult:
      revision: *revision
      source: *source
      resources:
      - {<<: &synced {namespace: NAME, name: NAME, status: Synced, hookPhase: Running, syncPhase: Sync}, group: "", version: v1, kind: ConfigMap, message: configmap/NAME-config serverside-applied}
      - {<<: *synced, group: "", version: v1, kind: ServiceAccount, message: serviceaccount/NAME serverside-applied}
      - {<<: *synced, group: "", version: v1, kind: Service, message: service/NAME serverside-applied}
      - {<<: *synced, group: apps, version: v1, kind: Deployment, message: deployment.apps/NAME serverside-applied}
      - {<<: *synced, group: autoscaling, version: v2, kind: HorizontalPodAutoscaler, message: horizontalpodautoscaler.autoscaling/NAME serverside-applied}
      - {<<: *synced, group: networking.k8s.io, version: v1, kind: Ingress, message: ingress.networking.k8s.io/NAME serverside-applied}
