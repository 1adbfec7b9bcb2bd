# Tests on real CRDs run when CRDGEN_CORPUS names their folder; docs/architecture.md describes it.
ifdef CRDGEN_CORPUS
override CRDGEN_CORPUS := $(abspath $(CRDGEN_CORPUS))
export CRDGEN_CORPUS
endif

MODULES := . e2e examples/controller golden/argocd/crdtest
GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
FUZZ_TIME ?= 2m
TYPESCRIPT := $(wildcard golden/*/*/*.ts examples/*/*.ts e2e/typescript/testdata/*.ts)

.PHONY: build test test-argocd test-typescript bench-argocd race lint golden corpus fuzz bench bench-peers needs-corpus

build:
	go build -o bin/ ./cmd/crdgen

test:
	go test -timeout 30m ./...
	go test -C e2e -timeout 30m ./...
	go test -C examples/controller ./...

# Most of these tests wait for Argo CD, so many run at once. e2e/argocd/cluster.sh says what it needs.
test-argocd:
	go test -C e2e -c -o ../bin/argocd.test ./argocd
	e2e/argocd/cluster.sh bin/argocd.test -test.v -test.timeout 80m -test.parallel 12 $(TEST_FLAGS)

# This needs Node.js 20 or later, and Deno.
test-typescript: node_modules/.package-lock.json
	npx tsc
	npx prettier --check $(TYPESCRIPT)
	npx oxlint --deny-warnings $(TYPESCRIPT)
	deno check --no-config --no-lock --no-remote golden/typescript/*/*.ts
	CRDGEN_TYPESCRIPT=1 go test -C e2e -count 1 -timeout 60m $(TEST_FLAGS) ./typescript

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

bench-argocd:
	$(MAKE) test-argocd TEST_FLAGS='-test.run ^$$$$ -test.bench . -test.benchtime 10x'

# The race detector needs a C compiler, so it is not part of test.
race:
	go test -race ./golden ./templates/...
	go test -C e2e -race -timeout 30m -run 'TestClient|TestFeatures|TestServersRunInParallel' ./...

lint:
	set -e; for module in $(MODULES); do (cd $$module && go vet ./... && $(GOLANGCI_LINT) run ./...); done

golden:
	go run -C e2e ./kubetypes > internal/kubetypes/types.txt
	go run -C e2e ./usualtypes > internal/config/usualtypes.txt
	$(MAKE) build
	set -e; for config in golden/*/crdgen.yaml; do bin/crdgen generate --config $$config; done
	go run ./examples/applicationsets | \
		bin/crdgen convert - --config golden/pulumi/crdgen.yaml --import ../../golden/pulumi > examples/pulumi/sets.ts
	go generate -C examples/controller ./...

corpus: needs-corpus
	CRDGEN_CATALOG=1 go test -timeout 90m -v -run Corpus ./internal/...
	CRDGEN_CATALOG=1 go test -C e2e -timeout 90m -v -run Corpus ./...
	CRDGEN_CATALOG=1 $(MAKE) test-typescript TEST_FLAGS='-v -run Corpus'

fuzz:
	go test ./internal/generate -run '^$$' -fuzz FuzzLoader -fuzztime $(FUZZ_TIME)
	go test ./golden -run '^$$' -fuzz FuzzApplication -fuzztime $(FUZZ_TIME)
	go test ./golden -run '^$$' -fuzz FuzzArchive -fuzztime $(FUZZ_TIME)

bench: needs-corpus
	go test ./bench -run '^$$' -bench 'Tool|Tenfold|Sources|Vet|Footprint' -benchtime 11x -timeout 30m
	go test ./bench -run '^$$' -bench 'Codec|Informer|Release' -benchtime 1x -timeout 60m
	go test -C e2e -run '^$$' -bench 'Validate|Writes|Start'

bench-peers: needs-corpus
	go test ./bench -run '^$$' -bench Peers -benchtime 5x -timeout 30m
	go test ./bench -run '^$$' -bench TypeScript -benchtime 9x -timeout 30m

needs-corpus:
	@test -d "$(CRDGEN_CORPUS)" || { echo "set CRDGEN_CORPUS to a corpus of real CRDs; see docs/architecture.md"; exit 2; }
