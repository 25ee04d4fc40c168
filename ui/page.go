package ui

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"nerprobe/core/report"
	"nerprobe/core/session"
	"nerprobe/public"
	"nerprobe/ui/view/draw"
)

// PageParts are what the build puts inside the single HTML file.
type PageParts struct {
	Script, Worker string
	Module         string // gzipped, in base64
	Licences       string
	// Engine and EngineScript run a user's model, and are unpacked only when one arrives. Both are gzipped, in base64.
	Engine, EngineScript string
}

// WritePage writes the single file, with its first screen drawn already.
func WritePage(w io.Writer, parts PageParts) error {
	style := public.Style("base", "report", "table", "chart", "controls", "frame", "screens", "sentences", "review")
	policy := strings.Join([]string{
		"default-src 'none'", "connect-src 'none'", "script-src " + draw.SourceHash(parts.Script) + " 'wasm-unsafe-eval'",
		"style-src " + draw.SourceHash(style), "worker-src blob: 'self'", "manifest-src 'self'", "img-src data:",
		"form-action 'none'", "base-uri 'none'",
	}, "; ")
	return pageShell(parts, style, policy).Render(context.Background(), w)
}

// writePageAgain writes the page from the parts that it finds in itself, with a kit inside unless writeKit is nil.
func writePageAgain(w io.Writer, f Fields, writeKit func(io.Writer) error) error {
	part := func(name string) string { return strings.Join(f[name], "") }
	parts := PageParts{
		Script: part("script"), Worker: part("worker"), Module: part("module"), Licences: part("licences"),
		Engine: part("engine"), EngineScript: part("engine-script"),
	}
	if writeKit == nil {
		return WritePage(w, parts)
	}
	var page bytes.Buffer
	if err := WritePage(&page, parts); err != nil {
		return err
	}
	return Pack(w, &page, writeKit)
}

// Pack writes a built page with a zipped kit inside, which it opens when it starts. The kit is data that never runs, so
// the page's policy needs no change.
func Pack(w io.Writer, page io.Reader, writeKit func(io.Writer) error) error {
	const beforeScripts = 1 << 20 // bytes, at most
	start, err := io.ReadAll(io.LimitReader(page, beforeScripts))
	head, rest, hasTitle := bytes.Cut(start, []byte("</title>"))
	middle, body, hasApp := bytes.Cut(rest, []byte(appStart))
	scriptAt := bytes.Index(body, []byte(scriptStart))
	if err != nil || !hasTitle || !hasApp || scriptAt < 0 {
		return errors.New("this is not nerprobe's page")
	}
	_, err = fmt.Fprintf(w, `%s (holds corpus text)</title>%s<aside id="packed" aria-label="About this file">%s</aside>%s%s%s`,
		head, middle, report.HoldsTextNotice, appStart, body[:scriptAt], session.PackedWork)
	if err != nil {
		return err
	}
	kit := base64.NewEncoder(base64.StdEncoding, w)
	if err := errors.Join(writeKit(kit), kit.Close()); err != nil {
		return err
	}
	_, err = io.Copy(w, io.MultiReader(strings.NewReader("</script>"), bytes.NewReader(body[scriptAt:]), page))
	return err
}

const appStart, scriptStart = `<div id="app">`, `<script type="text/plain" id="worker"`
