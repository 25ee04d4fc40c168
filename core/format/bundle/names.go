package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

const longestSlug = 32

// Slug is the part of a user's name for something that is safe in a file's name on every system. It may be empty.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	slug := strings.Join(words, "_")
	return slug[:min(len(slug), longestSlug)]
}

// Slugs gives each of some distinct names a slug of its own, with a hash wherever [Slug] alone would not do.
func Slugs(names []string) map[string]string {
	uses := map[string]int{}
	for _, name := range names {
		uses[Slug(name)]++
	}
	slugs := make(map[string]string, len(names))
	for _, name := range names {
		slug := Slug(name)
		if slug == "" || uses[slug] > 1 && slug != name {
			sum := sha256.Sum256([]byte(name))
			slug = strings.TrimPrefix(slug+"--"+hex.EncodeToString(sum[:5]), "--")
		}
		slugs[name] = slug
	}
	return slugs
}
