package config

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// CheckLanguage refuses an unknown language, and each setting that the language cannot use.
func (c *Config) CheckLanguage() error {
	if c.Language != "" && !slices.Contains(ir.Languages, c.Language) {
		return fmt.Errorf("the language %q is none of %v", c.Language, ir.Languages)
	}
	if !c.Language.IsTypeScript() {
		return nil
	}
	var faults []error
	refuse := func(setting string, isSet bool) {
		if isSet {
			faults = append(faults, fmt.Errorf("%s is only for Go, and the language is %s", setting, c.Language))
		}
	}
	refuse("module (--module)", c.Module != "")
	refuse("noClient (--no-client)", c.NoClient)
	refuse("embedCRDs (--embed-crds)", c.EmbedCRDs)
	refuse("testServer (--test-server)", c.TestServer)
	refuse("kubernetesTypes (--kubernetes-types)", c.KubernetesTypes)
	for i, o := range c.Overrides {
		place := fmt.Sprintf("%s: overrides[%d]: ", c.Path, i)
		refuse(place+"goType", o.GoType != "")
		refuse(place+"fieldName", o.FieldName != "")
		refuse(place+"oneShot", o.OneShot)
	}
	return errors.Join(faults...)
}
