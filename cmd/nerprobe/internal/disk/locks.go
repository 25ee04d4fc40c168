package disk

import (
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits for, and takes, the lock that a file stands for. It calls waiting first if another process has it.
// The file is there only while the lock is held. Where it cannot be made or locked, as in a folder that is read-only,
// held is false and unlock does nothing.
func Lock(path string, waiting func()) (unlock func(), held bool) {
	for {
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() && os.Remove(path) != nil {
			return func() {}, false // a link might lead anywhere
		}
		lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		free, err := lock.TryLock()
		if err == nil && !free {
			waiting()
			waiting, err = func() {}, lock.Lock()
		}
		if err != nil {
			return func() {}, false
		}
		ours, err := lock.Stat()
		if there, statErr := os.Stat(path); err != nil || statErr != nil || !os.SameFile(ours, there) {
			lock.Close() // the last holder has removed this file, so its lock keeps nobody out
			continue
		}
		_ = temporary.add(lock, func() { os.Remove(path) }, func() error { return nil })
		return func() { temporary.remove(lock); lock.Close() }, true
	}
}

var draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(DraftPrefix) + `[A-Z2-7]{26}$`)

// Enter removes the drafts that killed processes left in a folder, and keeps other processes from removing ours until
// leave is called. Writers share a lock on the folder itself, so whoever has it alone knows every draft to be dead.
func Enter(folder string) (leave func()) {
	const abandonedAfter = 24 * time.Hour // decides where another process is writing, or folders cannot be locked
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	alone, _ := lock.TryLock()
	entries, _ := os.ReadDir(folder) // writing will say what is wrong with the folder
	for _, entry := range entries {
		if !draftName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && (alone || time.Since(info.ModTime()) > abandonedAfter) {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	lock.Close()
	// The wait is short, since a user's own flock(1) may hold the folder for as long as we run.
	for range 100 {
		if shared, err := lock.TryRLock(); shared || err != nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return func() { lock.Close() }
}
