package main

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

// The icon is a marked span between two brackets, on a grid of 32. It keeps to the middle, which no launcher's mask cuts.
const iconGrid = 32

var (
	iconGround = color.RGBA{0x1f, 0x3a, 0x5f, 0xff}
	iconMark   = color.RGBA{0xff, 0xc2, 0x4b, 0xff}
	iconShapes = []struct {
		area   image.Rectangle
		colour color.Color
	}{
		{image.Rect(7, 9, 25, 23), color.White},
		{image.Rect(9, 11, 23, 21), iconGround},
		{image.Rect(12, 9, 20, 23), iconGround},
		{image.Rect(11, 14, 21, 18), iconMark},
	}
)

// iconURL draws the icon as a PNG in a data URL.
func iconURL(size int) (string, error) {
	icon := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{iconGround, color.White, iconMark})
	for _, shape := range iconShapes {
		area := image.Rectangle{shape.area.Min.Mul(size / iconGrid), shape.area.Max.Mul(size / iconGrid)}
		draw.Draw(icon, area, image.NewUniform(shape.colour), image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err := png.Encode(&out, icon)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(out.Bytes()), err
}
