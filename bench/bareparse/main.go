// Command bareparse is the baseline: it only unmarshals the CRD files below the given paths.
package main

import (
	"bytes"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func main() {
	for _, root := range os.Args[1:] {
		if err := filepath.WalkDir(root, parse); err != nil {
			log.Fatal(err)
		}
	}
}

func parse(path string, _ fs.DirEntry, err error) error {
	if err != nil || filepath.Ext(path) != ".yaml" {
		return err
	}
	content, err := os.ReadFile(path)
	for document := range bytes.SplitSeq(content, []byte("\n---\n")) {
		if err == nil {
			err = yaml.Unmarshal(document, new(apiextensionsv1.CustomResourceDefinition))
		}
	}
	return err
}
