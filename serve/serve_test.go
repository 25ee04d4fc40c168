package serve

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
)

var page = `<!doctype html><meta http-equiv="Content-Security-Policy"
	content="default-src &#39;none&#39;;
		connect-src 'none';">` + strings.Repeat("<p>nerprobe", 100)

func request(method, target string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, target, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func answer(t *testing.T, page string, r *http.Request) *httptest.ResponseRecorder {
	t.Helper()
	h, err := New([]byte(page))
	if err != nil {
		t.Fatal(err)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestOnlyThePageIsServedAndAlwaysWithThePolicy(t *testing.T) {
	for _, c := range []struct {
		method, target string
		status         int
	}{
		{"GET", "/", 200}, {"GET", "/?a=b", 200}, {"GET", "/index.html", 200}, {"GET", "/nerprobe.html", 200},
		{"HEAD", "/", 200}, {"GET", "/sw.js", 404}, {"GET", "/built/README.txt", 404}, {"GET", "/../go.mod", 404},
		{"POST", "/", 405}, {"PUT", "/a", 405}, {"DELETE", "/", 405}, {"OPTIONS", "/", 405}, {"TRACE", "/", 405},
	} {
		w := answer(t, page, request(c.method, c.target))
		if sent := w.Body.String() == page; w.Code != c.status || sent != (c.method == "GET" && c.status == 200) {
			t.Errorf("%v: status %d, page sent: %v", c, w.Code, sent)
		}
		const policy = "default-src 'none'; connect-src 'none'; frame-ancestors 'none'"
		if h := w.Header(); h.Get("Content-Security-Policy") != policy || h.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%v: headers %v", c, h)
		}
		if allow := w.Header().Get("Allow"); c.status == 405 && allow != "GET, HEAD" {
			t.Errorf("%v: allows %q", c, allow)
		}
	}
}

func TestABodyIsRefused(t *testing.T) {
	for _, body := range []io.Reader{strings.NewReader("data"), iotest.OneByteReader(strings.NewReader("chunked"))} {
		w := answer(t, page, httptest.NewRequest(http.MethodGet, "/", body))
		if w.Code != http.StatusRequestEntityTooLarge || w.Header().Get("Connection") != "close" {
			t.Errorf("status %d, headers %v", w.Code, w.Header())
		}
	}
}

func TestCompressionFollowsTheRequest(t *testing.T) {
	for accept, want := range map[string]string{
		"": "", "identity": "", "br": "", "gzip;q=0": "", "br, gzip; q=0.0": "",
		"gzip": "gzip", "deflate, GZIP;q=0.5": "gzip", "gzip, deflate, br, zstd": "gzip",
	} {
		w := answer(t, page, request("GET", "/", "Accept-Encoding", accept))
		if h := w.Header(); h.Get("Content-Encoding") != want || h.Get("Vary") != "Accept-Encoding" {
			t.Fatalf("%q: headers %v", accept, h)
		}
		var body io.Reader = w.Body
		if want == "gzip" {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := io.ReadAll(body); string(got) != page || err != nil {
			t.Errorf("%q: got %d bytes, %v", accept, len(got), err)
		}
	}
}

func TestTheTagHoldsForOnePageInOneEncoding(t *testing.T) {
	etag := answer(t, page, request("GET", "/")).Header().Get("ETag")
	for _, c := range []struct {
		page, accept string
		status       int
	}{{page, "", 304}, {page, "gzip", 200}, {page + "newer", "", 200}} {
		w := answer(t, c.page, request("GET", "/", "If-None-Match", etag, "Accept-Encoding", c.accept))
		if w.Code != c.status {
			t.Errorf("%d bytes, accepting %q: status %d, want %d", len(c.page), c.accept, w.Code, c.status)
		}
	}
}

func TestAPageWithoutAPolicyIsRefused(t *testing.T) {
	if _, err := New([]byte("<!doctype html>")); err == nil {
		t.Error("no error")
	}
}

func TestTheEmbeddedPageIsServedOrTheRemedyGiven(t *testing.T) {
	_, absent := fs.Stat(built, "built/nerprobe.html")
	_, err := Handler()
	if (absent == nil) != (err == nil) || err != nil && !strings.Contains(err.Error(), "make build") {
		t.Errorf("looking for the page gave %v, and Handler gave %v", absent, err)
	}
}
