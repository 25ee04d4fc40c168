package main

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
)

// The icon is the page's magnifying glass, on a grid from -20,000 to 20,000 that keeps it inside any launcher's mask. It is drawn
// in integers, so that every machine gives the same bytes.
const (
	iconSamples = 4 // across a pixel, to smooth the edges
	halfStroke  = 1300
)

// inked reports whether a point lies on the lens, its bar or its handle.
func inked(x, y int) bool {
	const lens, radius = -2000, 7500
	square := func(n int) int { return n * n }
	from := func(px, py int) int { return square(x-px) + square(y-py) }
	bar, handle := min(max(x, lens-3200), lens+3200), min(max((x+y)/2, 3500), 9500)
	onRim := square(radius-halfStroke) <= from(lens, lens) && from(lens, lens) <= square(radius+halfStroke)
	return onRim || min(from(bar, lens), from(handle, handle)) <= square(halfStroke)
}

// iconURL draws the icon as a PNG in a data URL.
func iconURL(size int) (string, error) {
	const samples = iconSamples * iconSamples
	var shades color.Palette
	for ink := range samples + 1 {
		whiten := func(blue int) uint8 { return uint8(blue + (0xff-blue)*ink/samples) }
		shades = append(shades, color.RGBA{whiten(0x12), whiten(0x59), whiten(0xb3), 0xff})
	}
	icon := image.NewPaletted(image.Rect(0, 0, size, size), shades)
	across := size * iconSamples
	onGrid := func(n int) int { return n*40_000/across - 20_000 }
	for y := range across {
		for x := range across {
			if inked(onGrid(x), onGrid(y)) {
				icon.Pix[icon.PixOffset(x/iconSamples, y/iconSamples)]++
			}
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, icon)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(out.Bytes()), err
}
