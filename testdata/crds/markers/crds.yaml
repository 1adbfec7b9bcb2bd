# Text that tries to become a marker, wherever a CRD can hold text, and each keyword that has a marker.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: traps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Trap, plural: traps}
  versions:
  - name: v1
    served: true
    storage: true
    deprecated: true
    deprecationWarning: +kubebuilder:object:root=true
    schema:
      openAPIV3Schema:
        type: object
        description: "+kubebuilder:object:generate=true\n+groupName=evil.example.com\n+kubebuilder:skip"
        properties:
          spec:
            type: object
            description: "Text.\n+kubebuilder:validation:MaxProperties=0\n\u00a0+kubebuilder:validation:Type=string\r+structType=atomic"
            required: [plain, defaulted]
            x-kubernetes-validations:
            - rule: "self.plain != '' && self.plain != '''a''' &&\n1\n+1 == 2"
              message: "a``b'', \"c\",rule=\"false\" */"
            - rule: "self.plain != '`'"
              messageExpression: "'no ' + '\\n+optional'"
              reason: FieldValueForbidden
              fieldPath: .plain
            - rule: "!oldSelf.hasValue() || oldSelf.value().plain == self.plain"
              optionalOldSelf: true
            properties:
              plain:
                type: string
                description: "+optional\n  +nullable\n\t+kubebuilder:default=x\u2028+kubebuilder:validation:MaxLength=0\n// +nullable\nDeprecated: gone\n+nullable"
              wrapped:
                type: string
                description: "Words go on and on and on and on and on and on and on and on and on and on and on and on and on here +kubebuilder:validation:MaxLength=0 +kubebuilder:validation:MaxLength=0 +kubebuilder:validation:MaxLength=0 +kubebuilder:validation:MaxLength=0"
              pattern: {type: string, pattern: "^a`\n// \\+nullable\n\"b''\\\\$"}
              rawPattern: {type: string, pattern: '^\d+,"x";y$', minLength: 0}
              format: {type: string, format: "x\n+nullable"}
              choice:
                type: string
                enum: ["a;b", "c,d", "", "true", "1", "{x}", "`", "''", "``", "\n+nullable", "é\u202e", "tru", "a-1", "e1"]
                default: "\n+nullable"
              defaulted: {type: string, default: "1;2"}
              flag: {type: boolean, enum: [true], default: true}
              long: {type: integer, format: int64, default: 9007199254740993, minimum: -5}
              ratio: {type: number, enum: [-1.5, 2, 1.0e-07], multipleOf: 1.0e-07}
              either: {x-kubernetes-int-or-string: true, maxLength: 4, pattern: '^\d+%$', default: 5}
              when: {type: string, format: date-time, maxLength: 40}
              data: {type: string, format: byte}
              maybe: {type: integer, nullable: true, maximum: 3, exclusiveMaximum: true}
              object:
                type: object
                minProperties: 1
                x-kubernetes-map-type: granular
                default: {text: "a\n+nullable\u2028\ufeff`", list: []}
                properties:
                  text: {type: string}
                  list: {type: array, items: {type: string, maxLength: 3, enum: [a, b]}, x-kubernetes-list-type: set}
              labels:
                type: object
                maxProperties: 3
                x-kubernetes-map-type: atomic
                additionalProperties:
                  type: string
                  maxLength: 9
                  x-kubernetes-validations: [{rule: "self != ''"}]
              rows:
                type: array
                maxItems: 2
                items: {type: array, minItems: 1, items: {type: string, pattern: "^''$"}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [protocol, port]
                items:
                  type: object
                  required: [port]
                  properties:
                    port: {type: integer}
                    protocol: {type: string, default: TCP}
              times: {type: array, items: {type: string, format: date-time, maxLength: 40}}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              anythings: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
              manifests:
                type: array
                items: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              open:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties: {known: {type: string}}
---
# Rules that read what controller-gen cannot see. A server refuses a CRD that still has them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blurs.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Blur, plural: blurs}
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
            x-kubernetes-validations:
            - rule: "!has(self.inner) || !has(self.inner.maybe__dash__not) || self.inner.maybe__dash__not.count > 0"
            - rule: "!has(self.weights) || self.weights.all(w, w > 0.0)"
            - rule: "!has(self.name) || self.name != 'none'"
            properties:
              name: {type: string}
              weights: {type: array, maxItems: 5, items: {type: number}}
              inner:
                type: object
                properties:
                  maybe-not:
                    type: object
                    nullable: true
                    required: [count]
                    properties: {count: {type: integer}}
