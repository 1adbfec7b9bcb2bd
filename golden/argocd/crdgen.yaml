version: 1
sources: [../../testdata/crds/argocd]
output: .
testServer: true
