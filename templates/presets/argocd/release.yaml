# Where the source "argocd@TAG" is. A file's address is url/TAG/folder/name.
title: Argo CD
url: https://raw.githubusercontent.com/argoproj/argo-cd
mirrorVariable: CRDGEN_ARGOCD_URL
folder: manifests/crds
files:
  - name: application-crd.yaml
  - name: appproject-crd.yaml
  - name: applicationset-crd.yaml
    since: v2.4.0
# The release that "crdgen init" takes if it is given no source.
default: v3.5.1
