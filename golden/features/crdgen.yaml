version: 1
sources: [../../testdata/crds/features]
output: .
embedCRDs: true
header: "SPDX-License-Identifier: Apache-2.0"
overrides:
  - {path: Worker.spec.assignedNode, outputOnly: true}
  - {path: "Worker.spec.ports[].allocated", outputOnly: true}
  - {path: "Worker.spec.zones[]", name: Zone, values: [east, west]}
  - {path: Worker.spec.image, fieldName: ContainerImage}
  - {path: "Worker.status.conditions[]", goType: metav1.Condition}
  - path: Archive.settings
    shape:
      type: object
      properties:
        level: {type: integer}
