package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"nerprobe/tools/notices"
)

// wheelBuilder is the Python that python/python.mk installs hatchling for.
const wheelBuilder = ".cache/wheel/bin/python"

// wheelPlatforms are pip's names for the targets. The command is static, so one wheel serves glibc and musl.
var wheelPlatforms = map[string]string{
	"darwin/amd64":  "macosx_12_0_x86_64",
	"darwin/arm64":  "macosx_12_0_arm64",
	"linux/amd64":   "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

// writeOwnWheel writes this machine's wheel alone.
func writeOwnWheel() error {
	target := notices.Program{Package: commandPackage, OS: runtime.GOOS, Arch: runtime.GOARCH}
	licences, err := licencesOf(target)
	if err != nil {
		return err
	}
	program, err := compile(target)
	if err != nil {
		return err
	}
	wheel, err := wheelFor(target, program, licences)
	if err != nil {
		return err
	}
	fmt.Println(filepath.Join(outDir, wheel.name))
	return write(outDir, wheel)
}

// wheelFor has hatchling pack the Python package round a built command. python/build_hook.py reads the variables.
func wheelFor(target notices.Program, program, licences file) (file, error) {
	platform, known := wheelPlatforms[target.OS+"/"+target.Arch]
	if !known {
		return file{}, fmt.Errorf("there is no wheel for %s/%s", target.OS, target.Arch)
	}
	dir, err := os.MkdirTemp("", "nerprobe-wheel")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	if err := write(dir, program, licences); err != nil {
		return file{}, err
	}
	build := exec.Command(wheelBuilder, "-m", "hatchling", "build", "--target", "wheel", "--directory", dir)
	build.Env = append(os.Environ(), "NERPROBE_WHEEL_PLATFORM="+platform,
		"NERPROBE_WHEEL_PROGRAM="+filepath.Join(dir, program.name),
		"NERPROBE_WHEEL_NOTICES="+filepath.Join(dir, licences.name),
		fmt.Sprint("SOURCE_DATE_EPOCH=", packedAt.Unix()))
	output, err := build.CombinedOutput()
	built, _ := filepath.Glob(filepath.Join(dir, "*.whl")) // the pattern is well formed
	if err != nil || len(built) != 1 {
		return file{}, fmt.Errorf("building the wheel for %s: %w\n%s", platform, err, output)
	}
	data, err := os.ReadFile(built[0])
	return file{name: filepath.Base(built[0]), data: data}, err
}
