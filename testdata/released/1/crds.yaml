# Two kinds that share types, which the first release named after the first kind.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: buses.transit.example.com}
spec:
  group: transit.example.com
  scope: Namespaced
  names: {kind: Bus, plural: buses}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                doors: {type: integer}
                stops:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      side: {type: string, enum: [Left, Right]}
                password: &secret
                  type: object
                  required: [key]
                  x-kubernetes-map-type: atomic
                  properties:
                    key: {type: string, description: The key of the secret.}
                    name: {type: string}
                    optional: {type: boolean}
                token: *secret
            status: {type: object, properties: {late: {type: boolean}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: trams.transit.example.com}
spec:
  group: transit.example.com
  scope: Namespaced
  names: {kind: Tram, plural: trams}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                gauge: {type: integer}
                depot: {type: object, properties: {name: {type: string}, bay: {type: string}}}
                stops:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      side: {type: string, enum: [Left, Right]}
            status: {type: object, properties: {late: {type: boolean}}}
