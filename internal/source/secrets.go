package source

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// A URL may take its credentials from the environment, as in https://bot:${PASSWORD}@host/crd.yaml?token=${TOKEN}.

var variable = regexp.MustCompile(`\$\{([A-Za-z_]\w*)\}`)

// urlParts splits a URL, as it is written, around the two parts that can hold credentials.
var urlParts = regexp.MustCompile(`(?s)^([^/]*://)(?:([^/?#]*)@)?([^?#]*)(?:\?([^#]*))?(#.*)?$`)

// spelledURL is a URL whose variables still stand in it.
type spelledURL struct{ scheme, user, place, query, fragment string }

func splitURL(text string) spelledURL {
	parts := urlParts.FindStringSubmatch(text)
	if parts == nil {
		return spelledURL{}
	}
	return spelledURL{parts[1], parts[2], parts[3], parts[4], parts[5]}
}

func (u spelledURL) String() string {
	text := u.scheme
	if u.user != "" {
		text += u.user + "@"
	}
	if text += u.place; u.query != "" {
		text += "?" + u.query
	}
	return text + u.fragment
}

// errMalformed does not repeat the parser's message, which would repeat the credentials.
var errMalformed = errors.New("a URL is malformed; percent-encode any special characters in its credentials")

// public returns the URL without the parts that can hold credentials.
func (u spelledURL) public() (*url.URL, error) {
	if variable.MatchString(u.place) {
		return nil, errors.New("a variable can stand only in a URL's credentials or query")
	}
	address, err := url.Parse(u.scheme + u.place)
	if err != nil || u.scheme == "" || address.Host == "" && !strings.HasSuffix(address.Scheme, "file") {
		return nil, errMalformed
	}
	return address, nil
}

// expanded returns the URL with the values of its variables.
func (u spelledURL) expanded() (*url.URL, error) {
	var unset []string
	expand := func(reference string) string {
		name := variable.FindStringSubmatch(reference)[1]
		if os.Getenv(name) == "" {
			unset = append(unset, name)
		}
		return strings.ReplaceAll(url.QueryEscape(os.Getenv(name)), "+", "%20")
	}
	u.user, u.query = variable.ReplaceAllStringFunc(u.user, expand), variable.ReplaceAllStringFunc(u.query, expand)
	if len(unset) > 0 {
		return nil, fmt.Errorf("set %s in the environment", strings.Join(unset, " and "))
	}
	address, err := url.Parse(u.String())
	if err != nil {
		return nil, errMalformed
	}
	return address, nil
}

// Shown returns a source as messages may show it: without credentials.
func Shown(source string) string {
	if !isURL(source) {
		return source
	}
	u := splitURL(source)
	if _, err := u.public(); err != nil {
		return "a malformed URL"
	}
	return u.scheme + u.place
}

var credentialName = regexp.MustCompile(`(?i)token|secret|passw|credential|signature|jwt|(api|access|private).?key|` +
	`(^|[^a-z])(sig|auth|authorization|pass|pwd)($|[^a-z])`)

// isCredential tells a key that opens a door from one that picks a file by its length.
func isCredential(name, value string) bool {
	const shortestKey = 16
	isKey := strings.Contains(strings.ToLower(name), "key") && len(value) >= shortestKey
	return isKey || credentialName.MatchString(name)
}

var notInVariable = regexp.MustCompile(`[^A-Z0-9]+`)

// WithoutSecrets returns a source as a file may hold it, with a variable for each credential, and
// the names of those. Where the source that it replaces has a variable, that one stays.
func WithoutSecrets(source, replaced string) (safe string, variables []string) {
	if !isURL(source) {
		return source, nil
	}
	hide := func(value, earlier, purpose string) string {
		if value == "" || variable.MatchString(value) {
			return value
		}
		name := "CRDGEN_" + notInVariable.ReplaceAllString(strings.ToUpper(purpose), "_")
		if match := variable.FindStringSubmatch(earlier); match != nil {
			name = match[1]
		}
		variables = append(variables, name)
		return "${" + name + "}"
	}
	u, old := splitURL(source), splitURL(replaced)
	user, password, hasPassword := strings.Cut(u.user, ":")
	oldUser, oldPassword, _ := strings.Cut(old.user, ":")
	// Some hosts take a token in place of the user's name. SSH never does.
	if !strings.HasSuffix(u.scheme, "ssh://") && (password == "" || isCredential("key", user)) {
		u.user = hide(user, oldUser, "user")
	} else {
		u.user = user
	}
	if hasPassword {
		u.user += ":" + hide(password, oldPassword, "password")
	}
	oldQuery, _ := url.ParseQuery(old.query)
	parameters := strings.Split(u.query, "&")
	for i, parameter := range parameters {
		if name, value, _ := strings.Cut(parameter, "="); value != "" && isCredential(name, value) {
			parameters[i] = name + "=" + hide(value, oldQuery.Get(name), name)
		}
	}
	u.query = strings.Join(parameters, "&")
	return cmp.Or(u.String(), source), slices.Compact(variables)
}

var credentialsInText = regexp.MustCompile(`(://)[^/\s]*@|(://[^\s?"']*)\?[^\s"']*`)

// scrubbed returns another program's or library's message without the credentials of any URL in it.
func scrubbed(message string) string {
	// The first pass may use up the start of a URL that also has a query.
	return credentialsInText.ReplaceAllString(credentialsInText.ReplaceAllString(message, "$1$2"), "$1$2")
}
