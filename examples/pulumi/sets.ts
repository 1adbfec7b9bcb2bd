import * as argoprojV1alpha1 from "../../golden/pulumi/argoproj.io/v1alpha1.js";

export const clusterSelectorApplicationSet =
  new argoprojV1alpha1.ApplicationSet("cluster-selector", {
    metadata: { name: "cluster-selector", namespace: "argocd" },
    spec: {
      generators: [
        {
          clusters: {
            selector: {
              matchLabels: { stage: "production" },
            },
          },
        },
      ],
      template: {
        metadata: { name: "shop-{{name}}" },
        spec: {
          destination: { namespace: "apps", server: "{{server}}" },
          project: "default",
          source: {
            path: "shop",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  });

export const clusterDecisionApplicationSet =
  new argoprojV1alpha1.ApplicationSet("cluster-decision", {
    metadata: { name: "cluster-decision", namespace: "argocd" },
    spec: {
      generators: [
        {
          clusterDecisionResource: {
            configMapRef: "placement",
            name: "shop",
            requeueAfterSeconds: 60,
          },
        },
      ],
      template: {
        metadata: { name: "shop-{{name}}" },
        spec: {
          destination: { namespace: "apps", server: "{{server}}" },
          project: "default",
          source: {
            path: "shop",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  });

export const gitDirectoriesApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "git-directories",
  {
    metadata: { name: "git-directories", namespace: "argocd" },
    spec: {
      generators: [
        {
          git: {
            directories: [
              { path: "addons/*" },
              { exclude: true, path: "addons/experimental" },
            ],
            repoURL: "https://git.example.com/platform/apps.git",
            revision: "HEAD",
          },
        },
      ],
      template: {
        metadata: { name: "{{path.basename}}" },
        spec: {
          destination: {
            namespace: "apps",
            server: "https://kubernetes.default.svc",
          },
          project: "default",
          source: {
            path: "{{path}}",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);

export const gitFilesApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "git-files",
  {
    metadata: { name: "git-files", namespace: "argocd" },
    spec: {
      generators: [
        {
          git: {
            files: [{ path: "clusters/**/config.json" }],
            repoURL: "https://git.example.com/platform/apps.git",
            revision: "HEAD",
          },
        },
      ],
      template: {
        metadata: { name: "shop-{{cluster.name}}" },
        spec: {
          destination: { namespace: "apps", server: "{{cluster.address}}" },
          project: "default",
          source: {
            path: "shop",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);

export const listApplicationSet = new argoprojV1alpha1.ApplicationSet("list", {
  metadata: { name: "list", namespace: "argocd" },
  spec: {
    generators: [
      {
        list: {
          elements: [
            { region: "east", url: "https://east.example.com" },
            { region: "west", url: "https://west.example.com" },
          ],
        },
      },
    ],
    template: {
      metadata: { name: "shop-{{region}}" },
      spec: {
        destination: { namespace: "apps", server: "{{url}}" },
        project: "default",
        source: {
          path: "shop",
          repoURL: "https://git.example.com/platform/apps.git",
          targetRevision: "HEAD",
        },
      },
    },
  },
});

export const matrixApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "matrix",
  {
    metadata: { name: "matrix", namespace: "argocd" },
    spec: {
      generators: [
        {
          matrix: {
            generators: [
              {
                git: {
                  directories: [{ path: "addons/*" }],
                  repoURL: "https://git.example.com/platform/apps.git",
                  revision: "HEAD",
                },
              },
              { clusters: {} },
            ],
          },
        },
      ],
      template: {
        metadata: { name: "{{path.basename}}-{{name}}" },
        spec: {
          destination: { namespace: "apps", server: "{{server}}" },
          project: "default",
          source: {
            path: "{{path}}",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);

export const mergeApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "merge",
  {
    metadata: { name: "merge", namespace: "argocd" },
    spec: {
      generators: [
        {
          merge: {
            generators: [
              {
                clusters: {
                  values: { size: "small" },
                },
              },
              {
                matrix: {
                  generators: [
                    {
                      clusters: {
                        selector: {
                          matchLabels: { busy: "true" },
                        },
                      },
                    },
                    {
                      list: {
                        elements: [{ "values.size": "large" }],
                      },
                    },
                  ],
                },
              },
            ],
            mergeKeys: ["server"],
          },
        },
      ],
      template: {
        metadata: { name: "shop-{{name}}" },
        spec: {
          destination: { namespace: "apps", server: "{{server}}" },
          project: "default",
          source: {
            path: "shop/{{values.size}}",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);

export const pullRequestsApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "pull-requests",
  {
    metadata: { name: "pull-requests", namespace: "argocd" },
    spec: {
      generators: [
        {
          pullRequest: {
            github: {
              labels: ["preview"],
              owner: "example",
              repo: "shop",
              tokenRef: { key: "token", secretName: "github" },
            },
          },
        },
      ],
      template: {
        metadata: { name: "shop-pr-{{number}}" },
        spec: {
          destination: {
            namespace: "apps",
            server: "https://kubernetes.default.svc",
          },
          project: "default",
          source: {
            path: "shop",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "{{head_sha}}",
          },
        },
      },
    },
  },
);

export const scmProviderApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "scm-provider",
  {
    metadata: { name: "scm-provider", namespace: "argocd" },
    spec: {
      generators: [
        {
          scmProvider: {
            filters: [
              {
                pathsExist: ["deploy/kustomization.yaml"],
              },
            ],
            github: { organization: "example" },
          },
        },
      ],
      template: {
        metadata: { name: "{{repository}}" },
        spec: {
          destination: {
            namespace: "apps",
            server: "https://kubernetes.default.svc",
          },
          project: "default",
          source: {
            path: "deploy",
            repoURL: "{{url}}",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);

export const rollingSyncApplicationSet = new argoprojV1alpha1.ApplicationSet(
  "rolling-sync",
  {
    metadata: { name: "rolling-sync", namespace: "argocd" },
    spec: {
      generators: [{ clusters: {} }],
      goTemplate: true,
      goTemplateOptions: ["missingkey=error"],
      strategy: {
        rollingSync: {
          steps: [
            {
              matchExpressions: [
                {
                  key: "stage",
                  operator: "In",
                  values: ["staging"],
                },
              ],
            },
            {
              matchExpressions: [
                {
                  key: "stage",
                  operator: "In",
                  values: ["production"],
                },
              ],
              maxUpdate: "25%",
            },
          ],
        },
        type: "RollingSync",
      },
      template: {
        metadata: {
          labels: { stage: "{{.metadata.labels.stage}}" },
          name: "shop-{{.name}}",
        },
        spec: {
          destination: { namespace: "apps", server: "{{.server}}" },
          project: "default",
          source: {
            path: "shop",
            repoURL: "https://git.example.com/platform/apps.git",
            targetRevision: "HEAD",
          },
        },
      },
    },
  },
);
