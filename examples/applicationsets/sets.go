package main

import (
	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

func clusterSelector() *argocd.ApplicationSetInput {
	return newSet("cluster-selector", template("shop-{{name}}", "shop", "{{server}}"), argocd.ApplicationSetGenerator{
		Clusters: &argocd.ClusterGenerator{
			Selector: &argocd.LabelSelector{MatchLabels: map[string]string{"stage": "production"}},
		},
	})
}

func clusterDecision() *argocd.ApplicationSetInput {
	return newSet("cluster-decision", template("shop-{{name}}", "shop", "{{server}}"), argocd.ApplicationSetGenerator{
		ClusterDecisionResource: &argocd.DuckTypeGenerator{
			ConfigMapRef:        "placement",
			Name:                new("shop"),
			RequeueAfterSeconds: new(int64(60)),
		},
	})
}

func gitDirectories() *argocd.ApplicationSetInput {
	each := template("{{path.basename}}", "{{path}}", inCluster)
	return newSet("git-directories", each, argocd.ApplicationSetGenerator{
		Git: &argocd.GitGenerator{RepoURL: repo, Revision: "HEAD", Directories: []argocd.GitDirectoryGeneratorItem{
			{Path: "addons/*"},
			{Path: "addons/experimental", Exclude: new(true)},
		}},
	})
}

func gitFiles() *argocd.ApplicationSetInput {
	each := template("shop-{{cluster.name}}", "shop", "{{cluster.address}}")
	return newSet("git-files", each, argocd.ApplicationSetGenerator{
		Git: &argocd.GitGenerator{
			RepoURL:  repo,
			Revision: "HEAD",
			Files:    []argocd.GitFileGeneratorItem{{Path: "clusters/**/config.json"}},
		},
	})
}

func list() *argocd.ApplicationSetInput {
	return newSet("list", template("shop-{{region}}", "shop", "{{url}}"), argocd.ApplicationSetGenerator{
		List: &argocd.ListGenerator{Elements: []crd.JSON{
			crd.JSON(`{"region": "east", "url": "https://east.example.com"}`),
			crd.MustJSON(map[string]string{"region": "west", "url": "https://west.example.com"}),
		}},
	})
}

func matrix() *argocd.ApplicationSetInput {
	each := template("{{path.basename}}-{{name}}", "{{path}}", "{{server}}")
	return newSet("matrix", each, argocd.ApplicationSetGenerator{
		Matrix: &argocd.MatrixGenerator{Generators: []argocd.ApplicationSetNestedGenerator{
			{
				Git: &argocd.GitGenerator{
					RepoURL:     repo,
					Revision:    "HEAD",
					Directories: []argocd.GitDirectoryGeneratorItem{{Path: "addons/*"}},
				},
			},
			{Clusters: &argocd.ClusterGenerator{}},
		}},
	})
}

func merge() *argocd.ApplicationSetInput {
	each := template("shop-{{name}}", "shop/{{values.size}}", "{{server}}")
	return newSet("merge", each, argocd.ApplicationSetGenerator{
		Merge: &argocd.MergeGenerator{MergeKeys: []string{"server"}, Generators: []argocd.ApplicationSetNestedGenerator{
			{Clusters: &argocd.ClusterGenerator{Values: map[string]string{"size": "small"}}},
			{Matrix: &argocd.NestedMatrixGenerator{Generators: []argocd.ApplicationSetTerminalGenerator{
				{
					Clusters: &argocd.ClusterGenerator{
						Selector: &argocd.LabelSelector{MatchLabels: map[string]string{"busy": "true"}},
					},
				},
				{List: &argocd.ListGenerator{Elements: []crd.JSON{crd.JSON(`{"values.size": "large"}`)}}},
			}}},
		}},
	})
}

func pullRequests() *argocd.ApplicationSetInput {
	preview := template("shop-pr-{{number}}", "shop", inCluster)
	preview.Spec.Source.TargetRevision = new("{{head_sha}}")
	return newSet("pull-requests", preview, argocd.ApplicationSetGenerator{
		PullRequest: &argocd.PullRequestGenerator{Github: &argocd.PullRequestGeneratorGithub{
			Owner: "example", Repo: "shop", Labels: []string{"preview"},
			TokenRef: &argocd.SecretRef{SecretName: "github", Key: "token"},
		}},
	})
}

func scmProvider() *argocd.ApplicationSetInput {
	each := template("{{repository}}", "deploy", inCluster)
	each.Spec.Source.RepoURL = "{{url}}"
	return newSet("scm-provider", each, argocd.ApplicationSetGenerator{
		SCMProvider: &argocd.SCMProviderGenerator{
			Github:  &argocd.SCMProviderGeneratorGithub{Organization: "example"},
			Filters: []argocd.SCMProviderGeneratorFilter{{PathsExist: []string{"deploy/kustomization.yaml"}}},
		},
	})
}

func rollingSync() *argocd.ApplicationSetInput {
	staged := template("shop-{{.name}}", "shop", "{{.server}}")
	staged.Metadata.Labels = map[string]string{"stage": "{{.metadata.labels.stage}}"}
	stage := func(name string) []argocd.ApplicationMatchExpression {
		return []argocd.ApplicationMatchExpression{{Key: new("stage"), Operator: new("In"), Values: []string{name}}}
	}
	set := newSet("rolling-sync", staged, argocd.ApplicationSetGenerator{Clusters: &argocd.ClusterGenerator{}})
	set.Spec.GoTemplate, set.Spec.GoTemplateOptions = new(true), []string{"missingkey=error"}
	set.Spec.Strategy = &argocd.ApplicationSetStrategy{
		Type: new("RollingSync"),
		RollingSync: &argocd.ApplicationSetRolloutStrategy{Steps: []argocd.ApplicationSetRolloutStep{
			{MatchExpressions: stage("staging")},
			{MatchExpressions: stage("production"), MaxUpdate: new(crd.FromString("25%"))},
		}},
	}
	return set
}
