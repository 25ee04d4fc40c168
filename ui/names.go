package ui

import "nerprobe/core/notice"

var printable = notice.Printable
