//go:build goexperiment.jsonv2 && !go1.27

package parts

import "encoding/json/v2"

// Under this experiment, the JSON library is that of Go 1.26, which has another way to decline.
func init() { errDeclined = json.SkipFunc }
