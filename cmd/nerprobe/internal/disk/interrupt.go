package disk

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// temporary holds the drafts and lock files that the process must not leave behind.
var temporary = leftovers{removers: map[any]func(){}}

type leftovers struct {
	sync.Mutex
	removers map[any]func()
	watching bool
}

// add makes a file and notes how to remove it, with no interrupt between the two.
func (l *leftovers) add(key any, remove func(), create func() error) error {
	l.Lock()
	defer l.Unlock()
	if !l.watching {
		l.watching = true
		stopped := make(chan os.Signal, 1)
		for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
			if !signal.Ignored(s) { // as under nohup
				signal.Notify(stopped, s)
			}
		}
		go func() { l.removeAllAndDie(<-stopped) }()
	}
	err := create()
	if err == nil {
		l.removers[key] = remove
	}
	return err
}

func (l *leftovers) remove(key any) {
	l.Lock()
	defer l.Unlock()
	if remove := l.removers[key]; remove != nil {
		remove()
		delete(l.removers, key)
	}
}

// removeAllAndDie ends the process by the signal itself, so that a shell's loop stops too.
func (l *leftovers) removeAllAndDie(s os.Signal) {
	l.Lock()
	for _, remove := range l.removers {
		remove()
	}
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	const interrupted = 130
	os.Exit(interrupted) // Windows cannot send the signal
}
