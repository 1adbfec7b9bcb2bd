# What Argo CD's CRDs leave unsaid. The type names are those of Argo CD's own Go
# packages, so that moving off them is mostly a change of import. An entry is skipped
# where a release lacks its path.
group: argoproj.io

# The kinds that the templates in this folder are for, and what they declare.
kinds: [Application, ApplicationSet]
reserved: [
  AllSources, AutoSyncEnabled, EditSources, HasMultipleSources, SetSources,
  SetHelmParameter, SetHelmValue, SetKustomizeImage, UnsetHelmParameter, UnsetHelmValue, UnsetKustomizeImage,
  AnnotationApplicationSetRefresh, AnnotationCompareOptions, AnnotationDeletionApproved, AnnotationKeyAppInstance,
  AnnotationKeyAppSkipReconcile, AnnotationKeyHook, AnnotationKeyHookDeletePolicy, AnnotationKeyHydrate,
  AnnotationKeyManifestGeneratePaths, AnnotationKeyRefresh, AnnotationSyncOptions, AnnotationSyncWave,
  ApplicationConditionComparisonError, ApplicationConditionDeletionError, ApplicationConditionExcludedResourceWarning,
  ApplicationConditionInvalidSpecError, ApplicationConditionOrphanedResourceWarning,
  ApplicationConditionRepeatedResourceWarning, ApplicationConditionSharedResourceWarning,
  ApplicationConditionSyncError, ApplicationConditionUnknownError,
  ResourcesFinalizerName, BackgroundPropagationFinalizer, ForegroundPropagationFinalizer,
  SyncOptionApplyOutOfSyncOnly, SyncOptionCreateNamespace, SyncOptionDisableValidation,
  SyncOptionFailOnSharedResource, SyncOptionPruneLast, SyncOptionPrunePropagationBackground,
  SyncOptionPrunePropagationForeground, SyncOptionPrunePropagationOrphan, SyncOptionReplace,
  SyncOptionRespectIgnoreDifferences, SyncOptionServerSideApply, SyncOptionSkipDryRunOnMissingResource,
]

# Where one kind has a copy of a part of another. The overrides for the part hold at the copy
# too, so that an SDK without the other kind has the same names.
copies:
  - {of: Application.spec, at: ApplicationSet.spec.template.spec}
  - {of: Application.operation.retry, at: ApplicationSet.spec.template.spec.syncPolicy.retry}
  - {of: "Application.status.resources[]", at: "ApplicationSet.status.resources[]"}
  - {of: Application.status.health.status, at: ApplicationSet.status.health.status}
  - {of: Application.status.health.status, at: "ApplicationSet.status.resources[].health.status"}
  - {of: Application.spec.destination, at: "AppProject.spec.destinations[]"}

overrides:
  # The controller clears this when it has carried it out.
  - {path: Application.operation, oneShot: true}

  # The CRD stops at two levels of generators and leaves the third free-form.
  - path: ApplicationSet.spec.generators[].matrix.generators[].matrix
    name: NestedMatrixGenerator
    shape:
      type: object
      required: [generators]
      properties:
        generators: &terminalGenerators
          type: array
          items: {$ref: "ApplicationSet.spec.generators[].matrix.generators[]"}
  - path: ApplicationSet.spec.generators[].matrix.generators[].merge
    name: NestedMergeGenerator
    shape:
      type: object
      required: [generators, mergeKeys]
      properties:
        generators: *terminalGenerators
        mergeKeys: {type: array, items: {type: string}}

  - {path: AppProject.spec, name: AppProjectSpec}
  - {path: "AppProject.spec.clusterResourceBlacklist[]", name: ClusterResourceRestrictionItem}
  - {path: "AppProject.spec.clusterResourceWhitelist[]", name: ClusterResourceRestrictionItem}
  - {path: "AppProject.spec.destinationServiceAccounts[]", name: ApplicationDestinationServiceAccount}
  - {path: "AppProject.spec.namespaceResourceBlacklist[]", name: GroupKind}
  - {path: "AppProject.spec.namespaceResourceWhitelist[]", name: GroupKind}
  - {path: AppProject.spec.orphanedResources, name: OrphanedResourcesMonitorSettings}
  - {path: "AppProject.spec.orphanedResources.ignore[]", name: OrphanedResourceKey}
  - {path: "AppProject.spec.roles[]", name: ProjectRole}
  - {path: "AppProject.spec.roles[].jwtTokens[]", name: JWTToken}
  - {path: "AppProject.spec.signatureKeys[]", name: SignatureKey}
  - {path: AppProject.spec.sourceIntegrity, name: SourceIntegrity}
  - {path: AppProject.spec.sourceIntegrity.git, name: SourceIntegrityGit}
  - {path: "AppProject.spec.sourceIntegrity.git.policies[]", name: SourceIntegrityGitPolicy}
  - {path: "AppProject.spec.sourceIntegrity.git.policies[].gpg", name: SourceIntegrityGitPolicyGPG}
  - {path: "AppProject.spec.sourceIntegrity.git.policies[].gpg.mode", name: SourceIntegrityGitPolicyGPGMode}
  - {path: "AppProject.spec.sourceIntegrity.git.policies[].repos[]", name: SourceIntegrityGitPolicyRepo}
  - {path: "AppProject.spec.syncWindows[]", name: SyncWindow}

  - {path: AppProject.status, name: AppProjectStatus}
  - {path: "AppProject.status.jwtTokensByRole{}", name: JWTTokens}
  - {path: "AppProject.status.jwtTokensByRole{}.items[]", name: JWTToken}

  - {path: Application.spec, name: ApplicationSpec}
  - {path: Application.spec.destination, name: ApplicationDestination}
  - {path: "Application.spec.ignoreDifferences[]", name: ResourceIgnoreDifferences}
  - {path: "Application.spec.info[]", name: Info}
  - {path: Application.spec.source, name: ApplicationSource}
  - {path: Application.spec.source.directory, name: ApplicationSourceDirectory}
  - {path: Application.spec.source.directory.jsonnet, name: ApplicationSourceJsonnet}
  - {path: "Application.spec.source.directory.jsonnet.extVars[]", name: JsonnetVar}
  - {path: "Application.spec.source.directory.jsonnet.tlas[]", name: JsonnetVar}
  - {path: Application.spec.source.helm, name: ApplicationSourceHelm}
  - {path: "Application.spec.source.helm.fileParameters[]", name: HelmFileParameter}
  - {path: "Application.spec.source.helm.parameters[]", name: HelmParameter}
  - {path: Application.spec.source.ksonnet, name: ApplicationSourceKsonnet}
  - {path: "Application.spec.source.ksonnet.parameters[]", name: KsonnetParameter}
  - {path: Application.spec.source.kustomize, name: ApplicationSourceKustomize}
  - {path: "Application.spec.source.kustomize.images[]", name: KustomizeImage}
  - {path: "Application.spec.source.kustomize.patches[]", name: KustomizePatch}
  - {path: "Application.spec.source.kustomize.patches[].target", name: KustomizeSelector}
  - {path: "Application.spec.source.kustomize.replicas[]", name: KustomizeReplica}
  - {path: Application.spec.source.plugin, name: ApplicationSourcePlugin}
  - {path: "Application.spec.source.plugin.env[]", name: EnvEntry}
  - {path: "Application.spec.source.plugin.parameters[]", name: ApplicationSourcePluginParameter}
  - {path: Application.spec.sourceHydrator, name: SourceHydrator}
  - {path: Application.spec.sourceHydrator.drySource, name: DrySource}
  - {path: Application.spec.sourceHydrator.hydrateTo, name: HydrateTo}
  - {path: Application.spec.sourceHydrator.syncSource, name: SyncSource}
  - {path: Application.spec.syncPolicy, name: SyncPolicy}
  - {path: Application.spec.syncPolicy.automated, name: SyncPolicyAutomated}
  - {path: Application.spec.syncPolicy.managedNamespaceMetadata, name: ManagedNamespaceMetadata}

  - {path: Application.operation, name: Operation}
  - {path: Application.operation.initiatedBy, name: OperationInitiator}
  - {path: Application.operation.retry, name: RetryStrategy}
  - {path: Application.operation.retry.backoff, name: Backoff}
  - {path: Application.operation.sync, name: SyncOperation}
  - {path: "Application.operation.sync.resources[]", name: SyncOperationResource}
  - {path: Application.operation.sync.syncStrategy, name: SyncStrategy}
  - {path: Application.operation.sync.syncStrategy.apply, name: SyncStrategyApply}
  - {path: Application.operation.sync.syncStrategy.hook, name: SyncStrategyHook}

  - {path: Application.status, name: ApplicationStatus}
  - {path: "Application.status.conditions[]", name: ApplicationCondition}
  - {path: Application.status.health, name: AppHealthStatus}
  - path: Application.status.health.status
    name: HealthStatusCode
    values: [Unknown, Progressing, Healthy, Suspended, Degraded, Missing]
  - {path: "Application.status.history[]", name: RevisionHistory}
  - {path: Application.status.operationState, name: OperationState}
  - path: Application.status.operationState.phase
    name: OperationPhase
    values: [Running, Terminating, Failed, Error, Succeeded]
  - {path: Application.status.operationState.syncResult, name: SyncOperationResult}
  - {path: "Application.status.operationState.syncResult.resources[]", name: ResourceResult}
  - {path: "Application.status.operationState.syncResult.resources[].hookPhase", name: OperationPhase}
  - {path: "Application.status.operationState.syncResult.resources[].hookType", name: HookType}
  - path: Application.status.operationState.syncResult.resources[].status
    name: ResultCode
    values: [Synced, SyncFailed, Pruned, PruneSkipped]
  - {path: "Application.status.operationState.syncResult.resources[].syncPhase", name: SyncPhase}
  - {path: Application.status.resourceHealthSource, name: ResourceHealthLocation}
  - {path: "Application.status.resources[]", name: ResourceStatus}
  - {path: "Application.status.resources[].health", name: HealthStatus}
  - path: Application.status.resources[].status
    name: SyncStatusCode
    values: [Unknown, Synced, OutOfSync]
  - {path: Application.status.sourceHydrator, name: SourceHydratorStatus}
  - {path: Application.status.sourceHydrator.currentOperation, name: HydrateOperation}
  - {path: Application.status.sourceHydrator.currentOperation.phase, name: HydrateOperationPhase}
  - {path: Application.status.sourceHydrator.lastSuccessfulOperation, name: SuccessfulHydrateOperation}
  - path: Application.status.sourceType
    name: ApplicationSourceType
    values: [Helm, Kustomize, Directory, Plugin]
  - {path: "Application.status.sourceTypes[]", name: ApplicationSourceType}
  - {path: Application.status.summary, name: ApplicationSummary}
  - {path: Application.status.sync, name: SyncStatus}
  - {path: Application.status.sync.comparedTo, name: ComparedTo}
  - {path: Application.status.sync.status, name: SyncStatusCode}

  - {path: ApplicationSet.spec, name: ApplicationSetSpec}
  - {path: "ApplicationSet.spec.generators[]", name: ApplicationSetGenerator}
  - {path: "ApplicationSet.spec.generators[].clusterDecisionResource", name: DuckTypeGenerator}
  - {path: "ApplicationSet.spec.generators[].clusterDecisionResource.labelSelector", name: LabelSelector}
  - {path: "ApplicationSet.spec.generators[].clusterDecisionResource.labelSelector.matchExpressions[]", name: LabelSelectorRequirement}
  - {path: "ApplicationSet.spec.generators[].clusters", name: ClusterGenerator}
  - {path: "ApplicationSet.spec.generators[].clusters.selector", name: LabelSelector}
  - {path: "ApplicationSet.spec.generators[].git", name: GitGenerator}
  - {path: "ApplicationSet.spec.generators[].git.directories[]", name: GitDirectoryGeneratorItem}
  - {path: "ApplicationSet.spec.generators[].git.files[]", name: GitFileGeneratorItem}
  - {path: "ApplicationSet.spec.generators[].list", name: ListGenerator}
  - {path: "ApplicationSet.spec.generators[].matrix", name: MatrixGenerator}
  - {path: "ApplicationSet.spec.generators[].matrix.generators[]", name: ApplicationSetNestedGenerator}
  - {path: "ApplicationSet.spec.generators[].matrix.generators[].matrix.generators[]", name: ApplicationSetTerminalGenerator}
  - {path: "ApplicationSet.spec.generators[].merge", name: MergeGenerator}
  - {path: "ApplicationSet.spec.generators[].plugin", name: PluginGenerator}
  - {path: "ApplicationSet.spec.generators[].plugin.configMapRef", name: PluginConfigMapRef}
  - {path: "ApplicationSet.spec.generators[].plugin.input", name: PluginInput}
  - {path: "ApplicationSet.spec.generators[].pullRequest", name: PullRequestGenerator}
  - {path: "ApplicationSet.spec.generators[].pullRequest.azuredevops", name: PullRequestGeneratorAzureDevOps}
  - {path: "ApplicationSet.spec.generators[].pullRequest.bitbucket", name: PullRequestGeneratorBitbucket}
  - {path: "ApplicationSet.spec.generators[].pullRequest.bitbucket.bearerToken", name: BearerTokenBitbucketCloud}
  - {path: "ApplicationSet.spec.generators[].pullRequest.bitbucketServer", name: PullRequestGeneratorBitbucketServer}
  - {path: "ApplicationSet.spec.generators[].pullRequest.bitbucketServer.bearerToken", name: BearerTokenBitbucket}
  - {path: "ApplicationSet.spec.generators[].pullRequest.filters[]", name: PullRequestGeneratorFilter}
  - {path: "ApplicationSet.spec.generators[].pullRequest.gitea", name: PullRequestGeneratorGitea}
  - {path: "ApplicationSet.spec.generators[].pullRequest.github", name: PullRequestGeneratorGithub}
  - {path: "ApplicationSet.spec.generators[].pullRequest.gitlab", name: PullRequestGeneratorGitLab}
  - {path: "ApplicationSet.spec.generators[].scmProvider", name: SCMProviderGenerator}
  - {path: "ApplicationSet.spec.generators[].scmProvider.awsCodeCommit", name: SCMProviderGeneratorAWSCodeCommit}
  - {path: "ApplicationSet.spec.generators[].scmProvider.awsCodeCommit.tagFilters[]", name: TagFilter}
  - {path: "ApplicationSet.spec.generators[].scmProvider.azureDevOps", name: SCMProviderGeneratorAzureDevOps}
  - {path: "ApplicationSet.spec.generators[].scmProvider.azureDevOps.accessTokenRef", name: SecretRef}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucket", name: SCMProviderGeneratorBitbucket}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucket.appPasswordRef", name: SecretRef}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucketServer", name: SCMProviderGeneratorBitbucketServer}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucketServer.basicAuth", name: BasicAuthBitbucketServer}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucketServer.basicAuth.passwordRef", name: SecretRef}
  - {path: "ApplicationSet.spec.generators[].scmProvider.bitbucketServer.bearerToken", name: BearerTokenBitbucket}
  - {path: "ApplicationSet.spec.generators[].scmProvider.filters[]", name: SCMProviderGeneratorFilter}
  - {path: "ApplicationSet.spec.generators[].scmProvider.gitea", name: SCMProviderGeneratorGitea}
  - {path: "ApplicationSet.spec.generators[].scmProvider.github", name: SCMProviderGeneratorGithub}
  - {path: "ApplicationSet.spec.generators[].scmProvider.github.tokenRef", name: SecretRef}
  - {path: "ApplicationSet.spec.generators[].scmProvider.gitlab", name: SCMProviderGeneratorGitlab}
  - {path: "ApplicationSet.spec.generators[].scmProvider.gitlab.caRef", name: ConfigMapKeyRef}
  - {path: "ApplicationSet.spec.generators[].selector", name: LabelSelector}
  - {path: "ApplicationSet.spec.generators[].selector.matchExpressions[]", name: LabelSelectorRequirement}
  - {path: "ApplicationSet.spec.ignoreApplicationDifferences[]", name: ApplicationSetResourceIgnoreDifferences}
  - {path: ApplicationSet.spec.preservedFields, name: ApplicationPreservedFields}
  - {path: ApplicationSet.spec.strategy, name: ApplicationSetStrategy}
  - {path: ApplicationSet.spec.strategy.rollingSync, name: ApplicationSetRolloutStrategy}
  - {path: "ApplicationSet.spec.strategy.rollingSync.steps[]", name: ApplicationSetRolloutStep}
  - {path: "ApplicationSet.spec.strategy.rollingSync.steps[].matchExpressions[]", name: ApplicationMatchExpression}
  - {path: ApplicationSet.spec.syncPolicy, name: ApplicationSetSyncPolicy}
  - {path: ApplicationSet.spec.syncPolicy.applicationsSync, name: ApplicationsSyncPolicy}
  - {path: ApplicationSet.spec.template, name: ApplicationSetTemplate}
  - {path: ApplicationSet.spec.template.metadata, name: ApplicationSetTemplateMeta}

  - {path: ApplicationSet.status, name: ApplicationSetStatus}
  - {path: "ApplicationSet.status.applicationStatus[]", name: ApplicationSetApplicationStatus}
  - {path: "ApplicationSet.status.applicationStatus[].status", name: ProgressiveSyncStatusCode}
  - {path: "ApplicationSet.status.conditions[]", name: ApplicationSetCondition}
  - path: ApplicationSet.status.conditions[].status
    name: ApplicationSetConditionStatus
    values: ["True", "False", Unknown]
  - path: ApplicationSet.status.conditions[].type
    name: ApplicationSetConditionType
    values: [ErrorOccurred, ParametersGenerated, ResourcesUpToDate, RolloutProgressing]
  - {path: ApplicationSet.status.health, name: HealthStatus}
