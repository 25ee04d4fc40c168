package records

import "nerprobe/core/format/internal/jsonrows"

// Scalars is [jsonrows.Scalars].
func Scalars(value any) ([]string, bool) { return jsonrows.Scalars(value) }
