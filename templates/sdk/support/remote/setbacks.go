package remote

import (
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// A server that is starting refuses users until it has loaded their roles, and knows no
// resource until it has loaded the CRDs. So a refusal counts only once it has lasted.
const (
	// firstPatience is short, since a refusal from the start is nearly always meant.
	firstPatience = 3 * time.Second
	// restartPatience holds once the wait has had access, or has seen the server down.
	restartPatience = 15 * time.Second
)

// setbacks judges the failed requests of one wait.
type setbacks struct {
	mayBeRestart bool
	refusedSince time.Time
}

func (s *setbacks) watchStarted() { *s = setbacks{mayBeRestart: true} }

// mayPass reports whether asking again can help.
func (s *setbacks) mayPass(err error) bool {
	if isOutage(err) {
		*s = setbacks{mayBeRestart: true}
		return true
	}
	if !apierrors.IsForbidden(err) && !apierrors.IsUnauthorized(err) && !apierrors.IsNotFound(err) {
		return false
	}
	if s.refusedSince.IsZero() {
		s.refusedSince = time.Now()
	}
	if s.mayBeRestart {
		return time.Since(s.refusedSince) < restartPatience
	}
	return time.Since(s.refusedSince) < firstPatience
}

func isOutage(err error) bool {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		code := status.ErrStatus.Code
		return code == http.StatusGone || code == http.StatusTooManyRequests || code >= http.StatusInternalServerError
	}
	_, network := errors.AsType[*net.OpError](err)
	cutShort := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || utilnet.IsProbableEOF(err)
	lostStream := utilnet.IsHTTP2ConnectionLost(err) || strings.Contains(err.Error(), "stream error")
	return network || cutShort || lostStream || utilnet.IsTimeout(err)
}
