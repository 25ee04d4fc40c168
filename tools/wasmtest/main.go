// Command wasmtest runs a Go test's WebAssembly module under Node.js, rewritten by package jumps as the page's is.
// Give it to `go test -exec`, followed by the paths of node and of Go's wasm_exec_node.js.
package main

import (
	"fmt"
	"os"
	"os/exec"

	"nerprobe/tools/page/jumps"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: wasmtest NODE LOADER MODULE [ARGUMENT...]")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4:]); err != nil {
		fmt.Fprintln(os.Stderr, "wasmtest:", err)
		os.Exit(1)
	}
}

func run(node, loader, module string, arguments []string) error {
	code, err := os.ReadFile(module)
	if err != nil {
		return err
	}
	if code, err = jumps.Shorten(code); err != nil {
		return err
	}
	rewritten := module + ".shortened" // in go test's own temporary folder
	if err := os.WriteFile(rewritten, code, 0o666); err != nil {
		return err
	}
	// Go's loader needs a deeper stack than Node's default, and takes only 8 KB of arguments and environment.
	test := exec.Command(node, append([]string{"--stack-size=8192", loader, rewritten}, arguments...)...)
	test.Env, test.Stdout, test.Stderr = []string{}, os.Stdout, os.Stderr
	return test.Run()
}
