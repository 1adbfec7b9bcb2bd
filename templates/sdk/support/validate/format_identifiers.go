package validate

import (
	"k8s.io/apimachinery/pkg/util/validation"
)

func init() {
	formats["uuid"] = func(text string) bool { return isUUID(text, "") }
	formats["uuid3"] = func(text string) bool { return isUUID(text, "3") }
	formats["uuid4"] = func(text string) bool { return isUUID(text, "4") }
	formats["uuid5"] = func(text string) bool { return isUUID(text, "5") }
	formats["bsonobjectid"] = func(text string) bool { return matches(`^[[:xdigit:]]{24}$`, text) }
	formats["k8sshortname"] = func(text string) bool { return len(validation.IsDNS1123Label(text)) == 0 }
	formats["k8slongname"] = func(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }
}

func isUUID(text, version string) bool {
	const hex = `[[:xdigit:]]`
	variant := hex
	switch version {
	case "4", "5":
		variant = `[89abAB]`
	case "":
		version = hex
	}
	return matches(`^`+hex+`{8}-?`+hex+`{4}-?`+version+hex+`{3}-?`+variant+hex+`{3}-?`+hex+`{12}$`, text)
}
