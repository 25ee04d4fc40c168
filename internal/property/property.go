// Package property runs property tests on the same cases every time.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// fixSeed stands in for rapid's default, which is a new seed on every run.
var fixSeed = sync.OnceValue(func() error {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		return seed.Set("1")
	}
	return nil
})

// Check is [rapid.Check] with a fixed seed. Set RAPID_SEED and RAPID_CHECKS to try other cases and more of them.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, holds)
}

// CheckFew is for slow properties: it tries 30 cases in place of 100, unless RAPID_CHECKS asks for another number.
func CheckFew(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	if checks := flag.Lookup("rapid.checks").Value; checks.String() == "100" {
		defer func() { _ = checks.Set("100") }()
		_ = checks.Set("30")
	}
	Check(t, holds)
}
