# One list, so that the three CRDs can share anchors. README.md says what this is.
apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: applications.argoproj.io}
  spec:
    group: argoproj.io
    scope: Namespaced
    names: {kind: Application, plural: applications, shortNames: [app, apps]}
    versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: "One deployment: where its manifests come from, and where they go."
          type: object
          required: [metadata, spec]
          properties:
            metadata: {type: object}
            spec: &spec
              description: What should be deployed.
              type: object
              required: [destination, project]
              properties:
                destination: &destination
                  description: The cluster and namespace to deploy to.
                  type: object
                  properties:
                    name: {type: string, description: The name that the cluster is registered under.}
                    namespace: {type: string, description: The namespace for resources that name none.}
                    server: {type: string, description: The address of the cluster. Give this or the name.}
                project: {type: string, description: The AppProject whose limits apply.}
                ignoreDifferences:
                  description: Fields that may differ without counting as drift.
                  type: array
                  items: &ignoreDifferences
                    type: object
                    required: [kind]
                    properties:
                      kind: &string {type: string}
                      group: *string
                      jqPathExpressions: &strings {type: array, items: {type: string}}
                      jsonPointers: *strings
                      managedFieldsManagers: *strings
                      name: *string
                      namespace: *string
                info:
                  description: Notes to show in the UI.
                  type: array
                  items: &info
                    type: object
                    required: [name, value]
                    properties:
                      name: *string
                      value: *string
                revisionHistoryLimit: {type: integer, format: int64, description: How many past deployments to remember.}
                source: &source
                  description: Where the manifests come from.
                  type: object
                  required: [repoURL]
                  properties:
                    repoURL: {<<: *string, description: "The Git, Helm or OCI repository."}
                    chart: {<<: *string, description: "The name of the chart, in a Helm repository."}
                    directory: &directory
                      description: Settings for a folder of plain manifests.
                      type: object
                      properties:
                        exclude: *string
                        include: *string
                        jsonnet:
                          type: object
                          properties:
                            extVars:
                              type: array
                              items: &extVars
                                type: object
                                required: [name, value]
                                properties:
                                  name: *string
                                  value: *string
                                  code: &bool {type: boolean}
                            libs: *strings
                            tlas:
                              type: array
                              items: *extVars
                        recurse: *bool
                    helm: &helm
                      description: Settings for a Helm chart.
                      type: object
                      properties:
                        apiVersions: *strings
                        fileParameters:
                          type: array
                          items:
                            type: object
                            properties:
                              name: *string
                              path: *string
                        ignoreMissingValueFiles: *bool
                        kubeVersion: *string
                        namespace: *string
                        parameters:
                          description: "Single values, as with --set."
                          type: array
                          items:
                            type: object
                            properties:
                              forceString: *bool
                              name: *string
                              value: *string
                        passCredentials: *bool
                        releaseName: {<<: *string, description: "The release name, if not that of the Application."}
                        skipCrds: *bool
                        skipSchemaValidation: *bool
                        skipTests: *bool
                        valueFiles: {<<: *strings, description: Files of values. Later ones win.}
                        values: {<<: *string, description: Values as YAML text.}
                        valuesObject: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "Values as an object, which wins over the text."}
                        version: *string
                    kustomize: &kustomize
                      description: Settings for a Kustomize overlay.
                      type: object
                      properties:
                        apiVersions: *strings
                        commonAnnotations: &stringMap {type: object, additionalProperties: {type: string}}
                        commonAnnotationsEnvsubst: *bool
                        commonLabels: *stringMap
                        components: *strings
                        forceCommonAnnotations: *bool
                        forceCommonLabels: *bool
                        ignoreMissingComponents: *bool
                        images: *strings
                        kubeVersion: *string
                        labelIncludeTemplates: *bool
                        labelWithoutSelector: *bool
                        namePrefix: *string
                        nameSuffix: *string
                        namespace: *string
                        patches:
                          type: array
                          items:
                            type: object
                            properties:
                              options: {type: object, additionalProperties: {type: boolean}}
                              patch: *string
                              path: *string
                              target:
                                type: object
                                properties:
                                  annotationSelector: *string
                                  group: *string
                                  kind: *string
                                  labelSelector: *string
                                  name: *string
                                  namespace: *string
                                  version: *string
                        replicas:
                          type: array
                          items:
                            type: object
                            required: [count, name]
                            properties:
                              count: &intOrString {anyOf: [{type: integer}, {type: string}], x-kubernetes-int-or-string: true}
                              name: *string
                        version: *string
                    name: *string
                    path: {<<: *string, description: The folder inside the repository.}
                    plugin: &plugin
                      description: Settings for a manifest plugin.
                      type: object
                      properties:
                        env:
                          type: array
                          items: *info
                        name: *string
                        parameters:
                          type: array
                          items:
                            type: object
                            properties:
                              array: *strings
                              map: *stringMap
                              name: *string
                              string: *string
                    ref: {<<: *string, description: A name by which other sources can use the files of this one.}
                    tagPrefix: *string
                    targetRevision: {<<: *string, description: "A branch, a tag, a commit or a chart version."}
                sourceHydrator: &sourceHydrator
                  description: "Renders manifests into a branch, and deploys from there."
                  type: object
                  required: [drySource, syncSource]
                  properties:
                    drySource:
                      type: object
                      required: [path, repoURL, targetRevision]
                      properties:
                        path: *string
                        repoURL: *string
                        targetRevision: *string
                        directory: *directory
                        helm: *helm
                        kustomize: *kustomize
                        plugin: *plugin
                    syncSource:
                      type: object
                      required: [path, targetBranch]
                      properties:
                        path: {type: string, minLength: 1, pattern: "^.{2,}|[^./]$"}
                        targetBranch: *string
                        repoURL: *string
                    hydrateTo:
                      type: object
                      required: [targetBranch]
                      properties:
                        targetBranch: *string
                sources:
                  description: "Several sources, used instead of the single one."
                  type: array
                  items: *source
                syncPolicy:
                  description: When and how to sync.
                  type: object
                  properties:
                    automated:
                      description: "Turns auto-sync on, even when empty."
                      type: object
                      properties:
                        allowEmpty: {<<: *bool, description: Let pruning remove every resource.}
                        enabled: {<<: *bool, description: False pauses auto-sync and keeps its settings.}
                        prune: {<<: *bool, description: Delete what the source no longer has.}
                        selfHeal: {<<: *bool, description: Undo changes made on the cluster.}
                    managedNamespaceMetadata: &managedNamespaceMetadata
                      description: Labels and annotations for a namespace that the sync creates.
                      type: object
                      properties:
                        annotations: *stringMap
                        labels: *stringMap
                    retry: &retry
                      description: How to retry a failed sync.
                      type: object
                      properties:
                        backoff:
                          type: object
                          properties:
                            duration: {<<: *string, description: "The first pause, such as 5s."}
                            factor: {type: integer, format: int64, description: What each pause is multiplied by.}
                            maxDuration: {<<: *string, description: The longest pause.}
                        limit: {type: integer, format: int64, description: The most attempts to make.}
                        refresh: *bool
                    syncOptions: {<<: *strings, description: "Options of the form Name=value."}
            apiVersion: *string
            kind: *string
            operation: &operation
              description: A requested action. The controller removes it when done.
              type: object
              properties:
                info:
                  type: array
                  items: *info
                initiatedBy: &initiatedBy
                  type: object
                  properties:
                    automated: *bool
                    username: *string
                retry: *retry
                sync:
                  type: object
                  properties:
                    autoHealAttemptsCount: &int {type: integer, format: int64}
                    dryRun: *bool
                    manifests: *strings
                    prune: *bool
                    resources:
                      type: array
                      items:
                        type: object
                        required: [kind, name]
                        properties:
                          kind: *string
                          name: *string
                          group: *string
                          namespace: *string
                    revision: *string
                    revisions: *strings
                    source: *source
                    sources:
                      type: array
                      items: *source
                    syncOptions: *strings
                    syncStrategy:
                      type: object
                      properties:
                        apply: &apply
                          type: object
                          properties:
                            force: *bool
                        hook: *apply
            status:
              description: What the controller last saw.
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [message, type]
                    properties:
                      message: *string
                      type: *string
                      lastTransitionTime: &time {type: string, format: date-time}
                controllerNamespace: *string
                health: &health
                  description: The overall health of the resources.
                  type: object
                  properties:
                    lastTransitionTime: *time
                    message: {<<: *string, description: "Deprecated: it is always empty."}
                    status: {<<: *string, description: The worst health among the resources.}
                history:
                  description: "Past deployments, oldest first."
                  type: array
                  items:
                    type: object
                    required: [deployedAt, id]
                    properties:
                      deployedAt: *time
                      id: *int
                      deployStartedAt: *time
                      initiatedBy: *initiatedBy
                      revision: *string
                      revisions: *strings
                      source: *source
                      sources:
                        type: array
                        items: *source
                observedAt: {<<: *time, description: "Deprecated: it is no longer written."}
                operationState:
                  description: The running or last operation.
                  type: object
                  required: [operation, phase, startedAt]
                  properties:
                    operation: *operation
                    phase: *string
                    startedAt: *time
                    finishedAt: *time
                    message: *string
                    retryCount: *int
                    syncResult:
                      type: object
                      required: [revision]
                      properties:
                        revision: *string
                        managedNamespaceMetadata: *managedNamespaceMetadata
                        resources:
                          type: array
                          items:
                            type: object
                            required: [group, kind, name, namespace, version]
                            properties:
                              group: *string
                              kind: *string
                              name: *string
                              namespace: *string
                              version: *string
                              hookPhase: *string
                              hookType: *string
                              images: *strings
                              message: *string
                              status: *string
                              syncPhase: *string
                        revisions: *strings
                        source: *source
                        sources:
                          type: array
                          items: *source
                reconciledAt: {<<: *time, description: When the last comparison was made.}
                resourceHealthSource: *string
                resources:
                  type: array
                  items: &resources
                    type: object
                    properties:
                      group: *string
                      health: *health
                      hook: *bool
                      kind: *string
                      name: *string
                      namespace: *string
                      requiresDeletionConfirmation: *bool
                      requiresPruning: *bool
                      status: *string
                      syncWave: *int
                      version: *string
                sourceHydrator:
                  type: object
                  properties:
                    currentOperation:
                      type: object
                      required: [message, phase]
                      properties:
                        message: *string
                        phase: {type: string, enum: [Hydrating, Failed, Hydrated]}
                        drySHA: *string
                        finishedAt: *time
                        hydratedSHA: *string
                        sourceHydrator: *sourceHydrator
                        startedAt: *time
                    lastComparedDryRevision: *string
                    lastSuccessfulOperation:
                      type: object
                      properties:
                        drySHA: *string
                        hydratedSHA: *string
                        sourceHydrator: *sourceHydrator
                sourceType: *string
                sourceTypes: *strings
                summary:
                  type: object
                  properties:
                    externalURLs: *strings
                    images: *strings
                    isAppOfApps: *bool
                sync:
                  description: The result of the last comparison.
                  type: object
                  required: [status]
                  properties:
                    status: *string
                    comparedTo:
                      description: The spec that was compared.
                      type: object
                      required: [destination]
                      properties:
                        destination: *destination
                        ignoreDifferences:
                          type: array
                          items: *ignoreDifferences
                        source: *source
                        sources:
                          type: array
                          items: *source
                    revision: *string
                    revisions: *strings
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: appprojects.argoproj.io}
  spec:
    group: argoproj.io
    scope: Namespaced
    names: {kind: AppProject, plural: appprojects, shortNames: [appproj, appprojs]}
    versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: The limits that a group of Applications works within.
          type: object
          required: [metadata, spec]
          properties:
            metadata: {type: object}
            spec:
              type: object
              properties:
                clusterResourceBlacklist:
                  type: array
                  items: &clusterResourceBlacklist
                    type: object
                    required: [group, kind]
                    properties:
                      group: *string
                      kind: *string
                      name: *string
                clusterResourceWhitelist:
                  description: The cluster-scoped kinds that may be deployed.
                  type: array
                  items: *clusterResourceBlacklist
                description: {type: string, maxLength: 255, description: What the project is for.}
                destinationServiceAccounts:
                  type: array
                  items:
                    type: object
                    required: [defaultServiceAccount, server]
                    properties:
                      defaultServiceAccount: *string
                      server: *string
                      namespace: *string
                destinations:
                  description: Where Applications may deploy.
                  type: array
                  items: *destination
                namespaceResourceBlacklist:
                  type: array
                  items: &namespaceResourceBlacklist
                    type: object
                    required: [group, kind]
                    properties:
                      group: *string
                      kind: *string
                namespaceResourceWhitelist:
                  type: array
                  items: *namespaceResourceBlacklist
                orphanedResources:
                  type: object
                  properties:
                    ignore:
                      type: array
                      items:
                        type: object
                        properties:
                          group: *string
                          kind: *string
                          name: *string
                    warn: *bool
                permitOnlyProjectScopedClusters: *bool
                roles:
                  description: Who may do what in the project.
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: *string
                      description: *string
                      groups: *strings
                      jwtTokens:
                        type: array
                        items: &jwtTokens
                          type: object
                          required: [iat]
                          properties:
                            iat: *int
                            exp: *int
                            id: *string
                      policies: *strings
                signatureKeys:
                  description: "Deprecated: sourceIntegrity replaces it."
                  type: array
                  items:
                    type: object
                    required: [keyID]
                    properties:
                      keyID: *string
                sourceIntegrity:
                  type: object
                  required: [git]
                  properties:
                    git:
                      type: object
                      required: [policies]
                      properties:
                        policies:
                          type: array
                          items:
                            type: object
                            required: [gpg, repos]
                            properties:
                              gpg:
                                type: object
                                required: [keys, mode]
                                properties:
                                  keys: *strings
                                  mode: *string
                              repos:
                                type: array
                                items:
                                  type: object
                                  required: [url]
                                  properties:
                                    url: *string
                sourceNamespaces: *strings
                sourceRepos: {<<: *strings, description: The repositories that Applications may use.}
                syncWindows:
                  description: When syncs are allowed or denied.
                  type: array
                  items:
                    type: object
                    properties:
                      andOperator: *bool
                      applications: *strings
                      clusters: *strings
                      description: *string
                      duration: *string
                      kind: *string
                      manualSync: *bool
                      namespaces: *strings
                      schedule: *string
                      syncOverrun: *bool
                      timeZone: *string
            apiVersion: *string
            kind: *string
            status:
              type: object
              properties:
                jwtTokensByRole:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      items:
                        type: array
                        items: *jwtTokens
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: applicationsets.argoproj.io}
  spec:
    group: argoproj.io
    scope: Namespaced
    names: {kind: ApplicationSet, plural: applicationsets, shortNames: [appset, appsets]}
    versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          description: "A template, and the generators that make Applications from it."
          type: object
          required: [metadata, spec]
          properties:
            metadata: {type: object}
            spec:
              type: object
              required: [generators, template]
              properties:
                template: &template
                  description: The Application to make from each set of parameters.
                  type: object
                  required: [metadata, spec]
                  properties:
                    metadata:
                      type: object
                      properties:
                        annotations: *stringMap
                        finalizers: *strings
                        labels: *stringMap
                        name: *string
                        namespace: *string
                    spec: *spec
                applyNestedSelectors: *bool
                goTemplate: {<<: *bool, description: Read the template as Go templates.}
                goTemplateOptions: *strings
                ignoreApplicationDifferences:
                  type: array
                  items:
                    type: object
                    properties:
                      jqPathExpressions: *strings
                      jsonPointers: *strings
                      name: *string
                preservedFields:
                  type: object
                  properties:
                    annotations: *strings
                    labels: *strings
                strategy:
                  description: The order in which Applications are updated.
                  type: object
                  properties:
                    deletionOrder: *string
                    rollingSync:
                      type: object
                      properties:
                        steps:
                          type: array
                          items:
                            type: object
                            properties:
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key: *string
                                    operator: *string
                                    values: *strings
                              maxUpdate: *intOrString
                    type: *string
                syncPolicy:
                  type: object
                  properties:
                    applicationsSync: {type: string, enum: [create-only, create-update, create-delete, sync]}
                    preserveResourcesOnDeletion: *bool
                templatePatch: *string
                generators:
                  description: "Each yields sets of parameters, and each set one Application."
                  type: array
                  items:
                    type: object
                    properties:
                      clusterDecisionResource: &clusterDecisionResource
                        description: Yields the clusters that another resource lists.
                        type: object
                        required: [configMapRef]
                        properties:
                          configMapRef: *string
                          labelSelector: &labelSelector
                            type: object
                            x-kubernetes-map-type: atomic
                            properties:
                              matchExpressions:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required: [key, operator]
                                  properties:
                                    key: *string
                                    operator: *string
                                    values: {type: array, items: {type: string}, x-kubernetes-list-type: atomic}
                              matchLabels: *stringMap
                          name: *string
                          requeueAfterSeconds: *int
                          template: *template
                          values: *stringMap
                      clusters: &clusters
                        description: Yields the registered clusters.
                        type: object
                        properties:
                          flatList: *bool
                          selector: *labelSelector
                          template: *template
                          values: *stringMap
                      git: &git
                        description: Yields the folders or files of a repository.
                        type: object
                        required: [repoURL, revision]
                        properties:
                          repoURL: *string
                          revision: *string
                          directories:
                            type: array
                            items: &directories
                              type: object
                              required: [path]
                              properties:
                                path: *string
                                exclude: *bool
                          files:
                            type: array
                            items: *directories
                          pathParamPrefix: *string
                          requeueAfterSeconds: *int
                          template: *template
                          values: *stringMap
                      list: &list
                        description: Yields a fixed list.
                        type: object
                        properties:
                          elements: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
                          elementsYaml: *string
                          template: *template
                      plugin: &generatorsPlugin
                        type: object
                        required: [configMapRef]
                        properties:
                          configMapRef:
                            type: object
                            required: [name]
                            properties:
                              name: *string
                          input:
                            type: object
                            properties:
                              parameters: {type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true}}
                          requeueAfterSeconds: *int
                          template: *template
                          values: *stringMap
                      pullRequest: &pullRequest
                        description: Yields open pull requests.
                        type: object
                        properties:
                          azuredevops:
                            type: object
                            required: [organization, project, repo]
                            properties:
                              organization: *string
                              project: *string
                              repo: *string
                              api: *string
                              labels: *strings
                              tokenRef: &tokenRef
                                type: object
                                required: [key, secretName]
                                properties:
                                  key: *string
                                  secretName: *string
                          bitbucket:
                            type: object
                            required: [owner, repo]
                            properties:
                              owner: *string
                              repo: *string
                              api: *string
                              basicAuth: &basicAuth
                                type: object
                                required: [passwordRef, username]
                                properties:
                                  passwordRef: *tokenRef
                                  username: *string
                              bearerToken: &bearerToken
                                type: object
                                required: [tokenRef]
                                properties:
                                  tokenRef: *tokenRef
                          bitbucketServer:
                            type: object
                            required: [api, project, repo]
                            properties:
                              api: *string
                              project: *string
                              repo: *string
                              basicAuth: *basicAuth
                              bearerToken: *bearerToken
                              caRef: &caRef
                                type: object
                                required: [configMapName, key]
                                properties:
                                  configMapName: *string
                                  key: *string
                              insecure: *bool
                          continueOnRepoNotFoundError: *bool
                          filters:
                            type: array
                            items:
                              type: object
                              properties:
                                branchMatch: *string
                                targetBranchMatch: *string
                                titleMatch: *string
                          gitea:
                            type: object
                            required: [api, owner, repo]
                            properties:
                              api: *string
                              owner: *string
                              repo: *string
                              insecure: *bool
                              labels: *strings
                              tokenRef: *tokenRef
                          github:
                            type: object
                            required: [owner, repo]
                            properties:
                              owner: *string
                              repo: *string
                              api: *string
                              appSecretName: *string
                              labels: *strings
                              tokenRef: *tokenRef
                          gitlab:
                            type: object
                            required: [project]
                            properties:
                              project: *string
                              api: *string
                              caRef: *caRef
                              insecure: *bool
                              labels: *strings
                              pullRequestState: *string
                              tokenRef: *tokenRef
                          requeueAfterSeconds: *int
                          template: *template
                          values: *stringMap
                      scmProvider: &scmProvider
                        description: Yields the repositories of an organization.
                        type: object
                        properties:
                          awsCodeCommit:
                            type: object
                            properties:
                              allBranches: *bool
                              region: *string
                              role: *string
                              tagFilters:
                                type: array
                                items:
                                  type: object
                                  required: [key]
                                  properties:
                                    key: *string
                                    value: *string
                          azureDevOps:
                            type: object
                            required: [accessTokenRef, organization, teamProject]
                            properties:
                              accessTokenRef: *tokenRef
                              organization: *string
                              teamProject: *string
                              allBranches: *bool
                              api: *string
                          bitbucket:
                            type: object
                            required: [appPasswordRef, owner, user]
                            properties:
                              appPasswordRef: *tokenRef
                              owner: *string
                              user: *string
                              allBranches: *bool
                          bitbucketServer:
                            type: object
                            required: [api, project]
                            properties:
                              api: *string
                              project: *string
                              allBranches: *bool
                              basicAuth: *basicAuth
                              bearerToken: *bearerToken
                              caRef: *caRef
                              insecure: *bool
                          cloneProtocol: *string
                          filters:
                            type: array
                            items:
                              type: object
                              properties:
                                branchMatch: *string
                                labelMatch: *string
                                pathsDoNotExist: *strings
                                pathsExist: *strings
                                repositoryMatch: *string
                          gitea:
                            type: object
                            required: [api, owner]
                            properties:
                              api: *string
                              owner: *string
                              allBranches: *bool
                              excludeArchivedRepos: *bool
                              insecure: *bool
                              tokenRef: *tokenRef
                          github:
                            type: object
                            required: [organization]
                            properties:
                              organization: *string
                              allBranches: *bool
                              api: *string
                              appSecretName: *string
                              excludeArchivedRepos: *bool
                              tokenRef: *tokenRef
                          gitlab:
                            type: object
                            required: [group]
                            properties:
                              group: *string
                              allBranches: *bool
                              api: *string
                              caRef: *caRef
                              includeArchivedRepos: *bool
                              includeSharedProjects: *bool
                              includeSubgroups: *bool
                              insecure: *bool
                              tokenRef: *tokenRef
                              topic: *string
                          requeueAfterSeconds: *int
                          template: *template
                          values: *stringMap
                      selector: *labelSelector
                      matrix:
                        description: Yields every combination of two generators.
                        type: object
                        required: [generators]
                        properties:
                          template: *template
                          generators:
                            type: array
                            items: &generators
                              type: object
                              properties:
                                clusterDecisionResource: {<<: *clusterDecisionResource, description: Yields the clusters that another resource lists.}
                                clusters: {<<: *clusters, description: Yields the registered clusters.}
                                git: {<<: *git, description: Yields the folders or files of a repository.}
                                list: {<<: *list, description: Yields a fixed list.}
                                plugin: *generatorsPlugin
                                pullRequest: {<<: *pullRequest, description: Yields open pull requests.}
                                scmProvider: {<<: *scmProvider, description: Yields the repositories of an organization.}
                                selector: *labelSelector
                                matrix: {x-kubernetes-preserve-unknown-fields: true, description: Yields every combination of two generators.}
                                merge: {x-kubernetes-preserve-unknown-fields: true, description: Joins generators on common keys.}
                      merge:
                        description: Joins generators on common keys.
                        type: object
                        required: [generators, mergeKeys]
                        properties:
                          mergeKeys: *strings
                          template: *template
                          generators:
                            type: array
                            items: *generators
            apiVersion: *string
            kind: *string
            status:
              type: object
              properties:
                applicationStatus:
                  type: array
                  items:
                    type: object
                    required: [application, message, status, step, targetRevisions]
                    properties:
                      application: *string
                      message: *string
                      status: *string
                      step: *string
                      targetRevisions: *strings
                      lastTransitionTime: *time
                conditions:
                  type: array
                  items:
                    type: object
                    required: [message, reason, status, type]
                    properties:
                      message: *string
                      reason: *string
                      status: *string
                      type: *string
                      lastTransitionTime: *time
                health: *health
                resources:
                  type: array
                  items: *resources
                resourcesCount: *int
