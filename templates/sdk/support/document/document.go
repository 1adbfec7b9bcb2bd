// Package document splits a file of manifests and reads each part as kubectl
// does: as JSON, or as YAML 1.1.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"sigs.k8s.io/yaml"
)

// Document is one YAML document or JSON value of a file.
type Document struct {
	Text []byte
	// Line is the file's line on which Text starts, from 1.
	Line   int
	IsJSON bool
}

// Split cuts UTF-8 text into documents. It takes any line ends, and a
// byte-order mark at the start of any line, where joining files leaves them.
func Split(text []byte) ([]Document, error) {
	if !utf8.Valid(text) {
		return nil, errors.New("the text is not UTF-8; save the file as UTF-8")
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	for _, from := range []string{"\r\n", "\r", "\n\ufeff"} {
		if bytes.Contains(text, []byte(from)) {
			text = bytes.ReplaceAll(text, []byte(from), []byte("\n"))
		}
	}
	var documents []Document
	for _, doc := range splitYAML(text) {
		documents = append(documents, doc.splitJSON()...)
	}
	return documents, nil
}

// splitYAML cuts before each "---" and after each "...". YAML allows neither at
// the start of a line inside a value, so this needs no parser.
func splitYAML(text []byte) []Document {
	var documents []Document
	start, offset, startLine, lineNumber, hasContent := 0, 0, 1, 1, false
	cut := func() {
		if hasContent {
			documents = append(documents, Document{Text: text[start:offset], Line: startLine})
		}
		start, startLine, hasContent = offset, lineNumber, false
	}
	for line := range bytes.Lines(text) {
		skip := 0
		if isMarker(line) {
			cut()
			skip = len("---")
			start += skip
		}
		if !hasContent {
			rest := bytes.TrimSpace(line[skip:])
			hasContent = len(rest) > 0 && rest[0] != '#' && line[0] != '%'
		}
		offset += len(line)
		lineNumber++
	}
	cut()
	return documents
}

func isMarker(line []byte) bool {
	return (bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))) &&
		(len(line) == 3 || bytes.ContainsAny(line[3:4], " \t\n"))
}

// splitJSON returns the JSON values that d is a sequence of, or else d itself.
func (d Document) splitJSON() []Document {
	if first := bytes.TrimSpace(d.Text); len(first) == 0 || first[0] != '{' && first[0] != '[' {
		return []Document{d}
	}
	var values []Document
	// A repeated name is not valid here. Such text is read as YAML, which reports it.
	tokens := jsontext.NewDecoder(bytes.NewBuffer(d.Text))
	for line, counted := d.Line, 0; ; {
		value, err := tokens.ReadValue()
		if errors.Is(err, io.EOF) {
			return values
		} else if err != nil {
			return []Document{d}
		}
		start := int(tokens.InputOffset()) - len(value)
		line, counted = line+bytes.Count(d.Text[counted:start], []byte("\n")), start
		values = append(values, Document{Text: value, Line: line, IsJSON: true})
	}
}

var (
	lineNumber   = regexp.MustCompile(`\bline (\d+):`)
	repeatedKey  = regexp.MustCompile(`line (\d+): key (.*) already set in map`)
	objectHeader = regexp.MustCompile(`(?m)^"?kind"?:`)
)

// JSON converts the document. Of a repeated key the last value counts, as it does
// on a cluster, and repeats describes each such place.
func (d Document) JSON() (data []byte, repeats []string, err error) {
	if d.IsJSON {
		return d.Text, nil, nil
	}
	data, strictErr := yaml.YAMLToJSONStrict(d.Text)
	if strictErr == nil {
		return data, nil, d.checkNothingFollows()
	}
	found := repeatedKey.FindAllStringSubmatch(d.inFile(strictErr), -1)
	if found == nil {
		return nil, nil, errors.New(d.inFile(strictErr))
	}
	if headers := objectHeader.FindAllIndex(d.Text, 2); len(headers) > 1 {
		line := d.Line + bytes.Count(d.Text[:headers[1][0]], []byte("\n"))
		return nil, nil, fmt.Errorf(`line %d: a second "kind" in one document; put a "---" line between objects`, line)
	}
	if data, err = yaml.YAMLToJSON(d.Text); err != nil {
		return nil, nil, errors.New(d.inFile(err))
	}
	// The parser also calls it a repeat when a key overrides a merged one.
	if !bytes.Contains(d.Text, []byte("<<:")) {
		for _, match := range found {
			repeats = append(repeats, fmt.Sprintf("line %s: key %s is repeated", match[1], match[2]))
		}
	}
	return data, repeats, nil
}

// checkNothingFollows guards against the YAML parser's habit of ignoring what
// comes after a complete top-level value, such as a second JSON object, or lines
// that are indented less than the first.
func (d Document) checkNothingFollows() error {
	content := d.Text
	for line := range bytes.Lines(d.Text) {
		if rest := bytes.TrimSpace(line); len(rest) > 0 && rest[0] != '#' {
			break
		}
		content = content[len(line):]
	}
	if len(content) == 0 || !bytes.ContainsAny(content[:1], " {[") {
		return nil
	}
	// As the value of a key, the document has to be whole to parse.
	nested := append([]byte("document:\n "), bytes.ReplaceAll(d.Text, []byte("\n"), []byte("\n "))...)
	if _, err := yaml.YAMLToJSON(nested); err != nil {
		return errors.New(Document{Line: d.Line - 1}.inFile(err))
	}
	return nil
}

// inFile returns a parser's message with its line numbers counted from the file's start.
func (d Document) inFile(err error) string {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if !lineNumber.MatchString(message) {
		return fmt.Sprintf("line %d: %s", max(d.Line, 1), message)
	}
	return lineNumber.ReplaceAllStringFunc(message, func(match string) string {
		line, _ := strconv.Atoi(match[len("line ") : len(match)-1])
		return fmt.Sprintf("line %d:", max(line+d.Line-1, 1))
	})
}
