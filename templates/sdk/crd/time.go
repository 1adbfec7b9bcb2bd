package crd

import (
	"strings"
	"time"
)

// Time is an RFC 3339 date-time, as it was spelled, fractions and offset included.
type Time string

// NewTime converts from [time.Time].
func NewTime(t time.Time) Time { return Time(t.Format(time.RFC3339Nano)) }

// Time converts to [time.Time]. The empty Time, which getters return for an
// absent field, gives the zero time.
func (t Time) Time() (time.Time, error) {
	if t == "" {
		return time.Time{}, nil
	}
	// The API server also takes a lower-case "t" and "z".
	return time.Parse(time.RFC3339Nano, strings.ToUpper(string(t)))
}
