# One kind for each group of schema features. The golden SDK's tests use all of them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: workers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Worker, plural: workers}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    schema:
      openAPIV3Schema:
        description: Worker has limits, defaults, and lists that merge.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [image, mode]
            x-kubernetes-validations:
            - {rule: "self.image != 'none'", message: an image is needed}
            properties:
              image: {type: string, minLength: 1, maxLength: 8, pattern: '^\pL+$'}
              mode: {type: string, enum: [Fast, safe-mode, ""], default: Fast}
              replicas: {type: integer, format: int32, default: 1, minimum: 0, maximum: 10}
              level: {type: integer, enum: [-1, 0, 1]}
              weight: {type: number, minimum: 0, exclusiveMinimum: true}
              assignedNode: {type: string, description: The scheduler writes this.}
              legacy: {type: boolean, description: "An old switch.\n\nDeprecated: use mode."}
              zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              ports:
                type: array
                maxItems: 3
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name, number]
                  properties:
                    name: {type: string}
                    number: {x-kubernetes-int-or-string: true}
                    allocated: {type: integer}
                    tls:
                      type: object
                      properties:
                        secret: {type: string}
              selector:
                type: object
                x-kubernetes-map-type: atomic
                required: [app]
                properties:
                  app: {type: string}
              storage:
                type: object
                oneOf: [{required: [size]}, {required: [claim]}]
                properties:
                  claim: {type: string}
                  size:
                    x-kubernetes-int-or-string: true
                    pattern: '^\d+(\.\d+)?([KMGTPE]i|[mkMGTPE])?$'
          status:
            type: object
            properties:
              replicas: {type: integer, format: int32}
              conditions:
                type: array
                items:
                  type: object
                  required: [type, status]
                  properties:
                    type: {type: string}
                    status: {type: string}
                    reason: {type: string}
                    message: {type: string}
                    lastTransitionTime: {type: string, format: date-time}
                    observedGeneration: {type: integer, format: int64}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: archives.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Archive, plural: archives, listKind: ArchiveIndex}
  versions:
  - name: v1
    served: true
    storage: true
    deprecated: true
    deprecationWarning: Archives are going away.
    schema:
      openAPIV3Schema:
        description: Archive has no spec, and values that are hard to keep.
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          "a,b": {type: string}
          validate: {type: boolean}
          created: {type: string, format: date-time}
          data: {type: string, format: byte}
          note: {type: string, nullable: true, default: none}
          samples: {type: array, items: {type: number, nullable: true}}
          index:
            type: object
            additionalProperties:
              type: array
              items: {type: object, properties: {page: {type: integer}}}
          extra: {x-kubernetes-preserve-unknown-fields: true}
          settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
          template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
