package crd

import (
	"strings"
	"time"
)

// Time is an RFC 3339 date-time, as it was spelled, fractions and offset included.
// +kubebuilder:validation:Format=date-time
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

// IsZero reports whether t is empty or the zero time. Here and below, so is a text that is no time.
func (t Time) IsZero() bool { return t.instant().IsZero() }

// Compare returns -1 if t is before other, 1 if it is after, and otherwise 0.
func (t Time) Compare(other Time) int { return t.instant().Compare(other.instant()) }

// Before reports whether t is before other.
func (t Time) Before(other Time) bool { return t.Compare(other) < 0 }

// After reports whether t is after other.
func (t Time) After(other Time) bool { return t.Compare(other) > 0 }

// Equal reports whether two times are the same instant. The == operator compares their spellings.
func (t Time) Equal(other Time) bool { return t.Compare(other) == 0 }

func (t Time) instant() time.Time {
	instant, _ := t.Time()
	return instant
}
