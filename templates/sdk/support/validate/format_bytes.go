package validate

import (
	"encoding/base64"
	"strings"
)

func init() {
	formats["byte"] = func(text string) bool {
		return text != "" && !strings.ContainsAny(text, "\r\n") && parses(base64.StdEncoding.DecodeString(text))
	}
}
