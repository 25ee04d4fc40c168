package ui

import (
	"fmt"
	"time"
)

// timeLeft ends a line of progress, once there is enough to judge by.
func timeLeft(started time.Time, share float64) string {
	spent := time.Since(started).Seconds()
	if share == 0 || share < 0.03 && spent < 15 {
		return ""
	}
	left := spent * (1 - share) / share
	if left > 90 {
		return fmt.Sprintf(", about %.0f min left", left/60)
	}
	return fmt.Sprintf(", about %.0f s left", left+0.5)
}
