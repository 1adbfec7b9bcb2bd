version: 1
sources: [../../testdata/crds/argocd, ../../testdata/crds/features]
output: .
language: typescript
overrides:
  - {path: Worker.spec.assignedNode, outputOnly: true}
  - {path: "Worker.spec.ports[].allocated", outputOnly: true}
  - {path: "Worker.spec.zones[]", name: Zone, values: [east, west]}
