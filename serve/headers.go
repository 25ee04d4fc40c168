package serve

import (
	"errors"
	"html"
	"net/http"
	"regexp"
	"strings"
)

var policyTag = regexp.MustCompile(`(?i)<meta\s+http-equiv="Content-Security-Policy"\s+content="([^"]+)"`)

// Headers gives the response headers for a built page, here and on a static host. The policy is the page's own, with
// frame-ancestors, which browsers ignore in a meta tag. The cross-origin policies isolate the page, so that a model may
// use threads.
func Headers(page []byte) (http.Header, error) {
	tag := policyTag.FindSubmatch(page)
	if tag == nil {
		return nil, errors.New("the page has no Content-Security-Policy in a meta tag")
	}
	policy := strings.Join(strings.Fields(html.UnescapeString(string(tag[1]))), " ")
	return http.Header{
		"Cache-Control":                {"no-cache"},
		"Content-Security-Policy":      {strings.TrimSuffix(policy, ";") + "; frame-ancestors 'none'"},
		"Cross-Origin-Embedder-Policy": {"require-corp"},
		"Cross-Origin-Opener-Policy":   {"same-origin"},
		"Cross-Origin-Resource-Policy": {"same-origin"},
		"Permissions-Policy":           {"camera=(), geolocation=(), microphone=()"},
		"Referrer-Policy":              {"no-referrer"},
		"X-Content-Type-Options":       {"nosniff"},
		"X-Frame-Options":              {"DENY"},
	}, nil
}
