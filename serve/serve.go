// Package serve hands out the page over HTTP, and does nothing else: it reads no request body, keeps no log and never sees
// a corpus.
package serve

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"nerprobe/core/notice"
)

//go:embed built
var built embed.FS

// Page is the page that `make build` embedded.
func Page() (io.Reader, error) {
	page, err := built.Open("built/nerprobe.html")
	if err != nil {
		return nil, notice.New("this command was built without the page").
			Fix("Run `make build` or `make install` in a clone of nerprobe; `go build` alone leaves the page out")
	}
	return page, nil
}

// Handler serves [Page].
func Handler() (http.Handler, error) {
	page, err := Page()
	if err != nil {
		return nil, err
	}
	whole, _ := io.ReadAll(page) // from memory
	return New(whole)
}

// New serves a built page at /, and under its file name for those who would keep a copy.
func New(page []byte) (http.Handler, error) {
	headers, err := Headers(page)
	if err != nil {
		return nil, err
	}
	return &handler{
		headers: headers,
		plain:   newBody(page),
		gzipped: sync.OnceValue(func() body { return newBody(compress(page)) }),
	}, nil
}

type handler struct {
	headers http.Header
	plain   body
	gzipped func() body
}

// A body is the page in one encoding.
type body struct {
	data []byte
	etag string
}

func newBody(data []byte) body {
	sum := sha256.Sum256(data)
	return body{data, fmt.Sprintf(`"%x"`, sum[:16])}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), h.headers.Clone())
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed)
	case r.ContentLength != 0:
		refuse(w, http.StatusRequestEntityTooLarge)
	case r.URL.Path == "/" || r.URL.Path == "/index.html" || r.URL.Path == "/nerprobe.html":
		h.send(w, r)
	default:
		http.NotFound(w, r)
	}
}

// refuse closes the connection, as the server would otherwise read the body to keep it open.
func refuse(w http.ResponseWriter, status int) {
	w.Header().Set("Connection", "close")
	http.Error(w, "This server accepts no data.", status)
}

func (h *handler) send(w http.ResponseWriter, r *http.Request) {
	chosen := h.plain
	if acceptsGzip(r) {
		chosen = h.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("ETag", chosen.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(chosen.data))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		if coding, parameters, _ := mime.ParseMediaType(offer); coding == "gzip" {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	// Most of the page is a compressed module in base64, on which a higher level gains nothing. A buffer cannot fail.
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}
