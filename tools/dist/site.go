package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"nerprobe/serve"
)

func writeSite() error {
	page, err := os.ReadFile(filepath.Join(outDir, pageName))
	if err != nil {
		return err
	}
	worker, err := os.ReadFile("public/site/sw.js")
	if err != nil {
		return err
	}
	files, err := site(page, worker)
	if err != nil {
		return err
	}
	dir := filepath.Join(outDir, "site")
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return write(dir, files...)
}

// site gives the hosted files. Every address in them is relative, so they work under any path.
func site(page, worker []byte) ([]file, error) {
	headers, err := cloudflareHeaders(page)
	if err != nil {
		return nil, err
	}
	manifest, err := appManifest()
	if err != nil {
		return nil, err
	}
	head, rest, found := bytes.Cut(page, []byte("</head>"))
	if !found {
		return nil, errors.New("the page has no </head>")
	}
	build := fmt.Appendf(nil, "%.8x", sha256.Sum256(slices.Concat(page, worker, manifest, headers)))
	link := fmt.Appendf(nil, `<link rel="manifest" href="manifest.webmanifest" data-build="%s"></head>`, build)
	return []file{
		{name: "index.html", data: slices.Concat(head, link, rest)},
		{name: "sw.js", data: bytes.Replace(worker, []byte("{{build}}"), build, 1)},
		{name: "manifest.webmanifest", data: manifest},
		{name: "_headers", data: headers},
	}, nil
}

// appManifest holds its icons as data, because the page's policy lets no image come from a server.
func appManifest() ([]byte, error) {
	var icons []map[string]string
	for _, size := range []int{192, 512} {
		data, err := iconURL(size)
		if err != nil {
			return nil, err
		}
		icons = append(icons, map[string]string{
			"src": data, "sizes": fmt.Sprintf("%dx%d", size, size), "type": "image/png", "purpose": "any maskable",
		})
	}
	return json.MarshalIndent(map[string]any{
		"name":        "nerprobe",
		"short_name":  "nerprobe",
		"description": "Evaluate named entity recognition beyond one F1. Nothing leaves your machine.",
		"start_url":   "./",
		"scope":       "./",
		"display":     "standalone",
		"icons":       icons,
	}, "", "  ")
}

// cloudflareHeaders gives the headers of `nerprobe serve`. The service worker has a policy of its own, since it must fetch
// the page.
func cloudflareHeaders(page []byte) ([]byte, error) {
	const policy = "Content-Security-Policy"
	headers, err := serve.Headers(page)
	if err != nil {
		return nil, err
	}
	out := []byte("/*\n")
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		if name != policy {
			out = fmt.Appendf(out, "  %s: %s\n", name, headers.Get(name))
		}
	}
	for _, path := range []string{"/", "/index.html"} {
		out = fmt.Appendf(out, "%s\n  %s: %s\n", path, policy, headers.Get(policy))
	}
	return fmt.Appendf(out, "/sw.js\n  %s: default-src 'none'; connect-src 'self'\n", policy), nil
}
