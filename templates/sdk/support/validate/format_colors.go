package validate

func init() {
	const channel = `\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*`
	formats["hexcolor"] = func(text string) bool { return matches(`^#?([[:xdigit:]]{3}){1,2}$`, text) }
	formats["rgbcolor"] = func(text string) bool {
		return matches(`^rgb\(`+channel+`,`+channel+`,`+channel+`\)$`, text)
	}
}
