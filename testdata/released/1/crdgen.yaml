version: 1
sources: [crds.yaml, ../../crds/argocd]
output: .
module: example.com/released
kinds: [Bus, Tram, ApplicationSet]
noClient: true
overrides:
  - {path: Tram.spec.depot, name: Depot}
  - {path: Tram.spec.depot.bay, outputOnly: true}
  - {path: Bus.spec.doors, fieldName: DoorCount}
